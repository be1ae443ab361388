"""Taking an action back. One mechanism serves them all: restore each row's before, as a new action."""

from dataclasses import dataclass

from engine.play.conflicts.recording import gives_away
from engine.play.conflicts.view import ConflictView, view_of
from engine.play.receipt import Receipt
from engine.play.refusals import Gone
from engine.play.runner import action
from engine.play.shared.roster import departure
from engine.play.shared.table import Table
from engine.records.actions import Action, Move
from engine.records.base import Who, parts
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import (
    ConflictStep,
    Event,
    SceneJoined,
    SceneOpened,
    SessionEnded,
    SessionStarted,
    Step,
    Undo,
    Undone,
)
from engine.records.rows import Offer, Peril, Purse, Scene
from engine.records.secrecy import Reader
from engine.rules.refusals import NotAllowed, NotNow
from engine.store import erasures, log
from engine.store.database import Clash
from engine.store.ledger import RowChange

_SESSION_BOUNDS = (SessionStarted, SessionEnded)
_SCENE_CHANGES = (SceneOpened, SceneJoined)


class CannotUndo(NotNow):
    def __init__(self, why: str, wanted: Receipt[Event]) -> None:
        super().__init__(why)
        self.wanted = wanted


class Blocked(CannotUndo):
    """`later` is the action in the way, or None if it is secret from the caller."""

    def __init__(self, why: str, wanted: Receipt[Event], later: Receipt[Event] | None) -> None:
        super().__init__(why, wanted)
        self.later = later


@dataclass(frozen=True)
class TakenBack:
    """A conflict, offer or cutscene that this reopened needs its buttons again. `moves` are of purses that remain."""

    receipt: Receipt[Undone]
    original: Receipt[Event]
    conflict: ConflictView | None
    offer_id: str | None
    cutscene_id: str | None
    moves: list[Move]


@action
def undo(table: Table, action_id: str | None = None) -> TakenBack:
    entry = _named(table, action_id) if action_id else _last(table)
    changes = _check(table, entry)
    scene = table.scene
    try:
        table.ledger.revert(changes)
    except Clash:
        raise NotNow("That can't be undone: something that it needs has since been deleted or taken.") from None
    event = Undone(type(entry.event).__name__, tuple(dict.fromkeys(parts(entry.event, Who))))
    scene = _scene_after(table, entry) or scene
    receipt = table.record(event, undoes=entry, scene=scene)
    restored = [change.before for change in changes]
    offer_id = next((row.id for row in restored if isinstance(row, Offer)), None)
    cutscene_id = next((row.cutscene_id for row in restored if isinstance(row, Peril)), None)
    moves = [move for move in receipt.action.moves if table.ledger.peek(Purse, move.session, move.seat_id)]
    conflict = next((view_of(table, row) for row in restored if isinstance(row, Conflict)), None)
    return TakenBack(receipt, Receipt(entry, table.people), conflict, offer_id, cutscene_id, moves)


def _scene_after(table: Table, entry: Action) -> Scene | None:
    where = table.scenes
    return (table.ledger.get(Scene, entry.session, entry.scene) if where and where.split else None) or table.scene


def _named(table: Table, action_id: str) -> Action:
    found, me = log.get(table.ledger, action_id), table.me
    if found is None:
        raise Gone("action")
    if not (me and found.action.seat_id == me.id):
        table.require_gm("undo someone else's action")
    if found.undone:
        raise NotNow("That has been undone already. To redo it, do it again.")
    return found.action


def _last(table: Table) -> Action:
    me, session = table.me, table.session
    own = None if table.is_gm else (me.id if me else "", session.number if session else None)
    if table.is_gm and me and (where := table.scenes) and where.split and where.here in where.running:
        entry = log.last_in_scenes(table.ledger, where.living_here)
    else:
        entry = log.last_standing(table.ledger, own)
    if entry is None:
        raise NotNow("You have done nothing in this scene that can be undone. `/log` shows what has happened.")
    return entry


def _check(table: Table, entry: Action) -> list[RowChange]:
    ledger = table.ledger

    wanted = Receipt[Event](entry, table.people)

    def refusal(why: str, later_id: str) -> Blocked:
        later = log.get(ledger, later_id)
        return Blocked(why, wanted, Receipt(later.action, table.people) if later else None)

    if entry.undo is not Undo.POSSIBLE or erasures.under_way(ledger):
        raise CannotUndo(
            "Starting, importing, revealing and erasing are final, as is all from before an import or erasure.", wanted
        )
    if entry.as_gm:
        table.require_gm("undo what was done as GM")
    if bound := log.next_standing(ledger, entry, _SESSION_BOUNDS):
        raise refusal("It is too late, since this came after:", bound.id)
    where = table.scenes
    if not table.is_gm and where and entry.scene != where.number_of(entry.seat_id):
        raise NotAllowed("That was in an earlier scene, so only the GM can undo it, with its **Undo** button.")
    # Nobody's private note stands in the way of an undo, which would give the note away.
    shared_log = ledger.read_by(Reader(gm=ledger.reader.gm))
    if isinstance(entry.event, _SCENE_CHANGES):
        last = log.last_in_scenes(shared_log, [table.need(Scene, entry.session, entry.scene)])
        if last := last if last and last.id != entry.id else log.next_standing(ledger, entry, _SCENE_CHANGES):
            raise refusal("It can be taken back only as the scene's last action, and this came after:", last.id)
    if isinstance(entry.event, _SESSION_BOUNDS) and (last := log.last_standing(shared_log)) and last.id != entry.id:
        raise refusal("It can be taken back only as the game's last action, and this came after:", last.id)
    changes = log.changes(ledger, entry)
    marks = {mark for change in changes for row in change.versions for mark in row.marks}
    for change in changes:
        if isinstance(change.before, Conflict) and change.before.state is ConflictState.OPEN:
            marks.update(map(departure, change.before.mentions))
    if later := log.last_sharing(ledger, entry, marks):
        raise refusal("A later action stands on it, and would have to be undone first:", later)
    if (
        isinstance(entry.event, ConflictStep)
        and entry.event.step in (Step.APPROACH, Step.JOINED)
        and any(isinstance(change.after, Conflict) and gives_away(table, change.after) for change in changes)
    ):
        table.require_gm("reopen an approach once an NPC's total has shown")
    return changes
