"""What has happened to a player and in their scene since they last acted, for a game that is played by post."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import takewhile

from engine.play.board import links
from engine.play.conflicts.view import view_of
from engine.play.receipt import Receipt
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.base import Who, parts
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import AwayChanged, ConflictResolved, ConflictStep, Event, FateAccepted, Step, Undo
from engine.records.rows import Character, Seat
from engine.records.subjects import Posted
from engine.store import log

SHOWN = 4
_LOOKED_AT = 100


class _Concern(IntEnum):
    """How much an action matters to one person. Where there are too many to show, the least go first."""

    NONE = auto()
    THEIR_SCENE = auto()
    THEIR_CHARACTER = auto()
    THEIR_STAKES = auto()
    THEIR_RESULT = auto()


@dataclass(frozen=True)
class Missed:
    """`latest` are the few that matter most, oldest first, each with the message that shows it.

    `total` counts them all. `took_ready` has the ids of the actions after which the player has to press Ready again.
    """

    latest: list[tuple[Receipt[Event], Posted | None]]
    total: int
    took_ready: frozenset[str] = frozenset()


def since_last_action(table: Table, seat: Seat) -> Missed:
    # Pressing **Back** isn't acting: that is just when someone needs to catch up.
    latest_page = log.page(table.ledger.public, _LOOKED_AT)
    newest_first = (logged for logged in latest_page if not isinstance(logged.action.event, AwayChanged))
    since = takewhile(lambda logged: logged.action.seat_id != seat.id, newest_first)
    standing = [logged.action for logged in since if not logged.undone]
    took_ready = _took_ready(table, seat, standing)
    concerns = {
        action.id: _Concern.THEIR_STAKES if action.id in took_ready else _concern(table, seat, action)
        for action in standing
    }
    missed = [action for action in standing if concerns[action.id] is not _Concern.NONE]
    kept = sorted(missed, key=lambda action: -concerns[action.id])[:SHOWN]
    latest = []
    for action in sorted(kept, key=lambda action: action.number):
        subject = links.subject_of(action, log.changes(table.ledger, action))
        latest.append((table.receipt(action), links.card_of(table, action, subject)))
    return Missed(latest, total=len(missed), took_ready=took_ready)


def _took_ready(table: Table, seat: Seat, newest_first: Sequence[Action]) -> frozenset[str]:
    """In each conflict where they were ready and no longer are, the step that changed their stakes."""
    steps = [action for action in newest_first if isinstance(action.event, ConflictStep)]
    conflicts = table.ledger.find(Conflict, state=ConflictState.OPEN) if steps else []
    lapsed = {
        conflict.id
        for conflict in conflicts
        if any(one.accepted for one in conflict.participants)
        for shown in view_of(table, conflict).considering
        if shown.seat_id == seat.id and conflict.participant(shown.id).accepted
    }
    found = set()
    for action in steps:
        if not lapsed:
            break
        for change in log.changes(table.ledger, action):
            before, after = change.before, change.after
            if not (isinstance(before, Conflict) and isinstance(after, Conflict) and after.id in lapsed):
                continue
            if _ready(table, seat, before) - _ready(table, seat, after):
                found.add(action.id)
                lapsed.remove(after.id)
    return frozenset(found)


def _ready(table: Table, seat: Seat, conflict: Conflict) -> set[str]:
    view = view_of(table, conflict)
    return {one.id for one in view.participants if one.seat_id == seat.id and one.id in view.accepted}


def _concern(table: Table, seat: Seat, action: Action) -> _Concern:
    event = action.event
    step = event.step if isinstance(event, ConflictStep) else None
    # A conflict's card shows where its small steps have led.
    if action.undo is Undo.NOTE or step not in (None, Step.ESCALATED, Step.CANCELLED):
        return _Concern.NONE
    if step is Step.ESCALATED and (seat.gm or _is_in_the_conflict(table, seat, action)):
        return _Concern.THEIR_STAKES
    if _plays_any(table, seat, (who.id for who in parts(event, Who))):
        is_result = isinstance(event, ConflictResolved | FateAccepted)
        return _Concern.THEIR_RESULT if is_result else _Concern.THEIR_CHARACTER
    return _Concern.THEIR_SCENE if seat.gm or _is_in_their_scene(table, seat, action) else _Concern.NONE


def _plays_any(table: Table, seat: Seat, character_ids: Iterable[str | None]) -> bool:
    named = (table.ledger.peek(Character, character_id) for character_id in character_ids)
    return any(character and not character.npc and character.seat_id == seat.id for character in named)


def _is_in_the_conflict(table: Table, seat: Seat, action: Action) -> bool:
    rows = (change.after for change in log.changes(table.ledger, action))
    return any(isinstance(row, Conflict) and _plays_any(table, seat, row.mentions) for row in rows)


def _is_in_their_scene(table: Table, seat: Seat, action: Action) -> bool:
    where = table.scenes
    if where is None or not where.split or action.session != where.session.number:
        return True
    elsewhere = {scene.number for scene in where.running} - {where.number_of(seat.id)}
    return action.scene not in elsewhere
