"""Taking an action back. One mechanism serves them all: restore each row's before, as a new action."""

from dataclasses import dataclass

from engine.play.conflicts.recording import gives_away
from engine.play.conflicts.view import ConflictView, view_of
from engine.play.history import choosing
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared.roster import departure
from engine.play.shared.table import Table
from engine.records.actions import Action, Move
from engine.records.base import Who, parts
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import (
    ConflictStep,
    Event,
    NoteEdited,
    NoteRemoved,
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
from engine.store import amendments, erasures, log
from engine.store.database import Clash
from engine.store.ledger import RowChange

_SESSION_BOUNDS = (SessionStarted, SessionEnded)
_SCENE_CHANGES = (SceneOpened, SceneJoined)
_NOTE_CHANGES = (NoteEdited, NoteRemoved)
_FINAL = "Starting, importing, revealing and erasing are final, as is all from before an import or erasure."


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
    entry = choosing.named(table, action_id) if action_id else choosing.last(table)
    _require_permission(table, entry)
    _require_in_time(table, entry)
    changes = log.changes(table.ledger, entry)
    amended = amendments.to_take_back(table.ledger, entry) if isinstance(entry.event, _NOTE_CHANGES) else []
    _require_nothing_built_on(table, entry, changes, amended)
    _require_totals_unseen(table, entry, changes)
    scene_before = table.scene
    try:
        table.ledger.revert(changes)
    except Clash:
        raise NotNow(
            "That can't be undone: something that it needs has since been deleted or taken, or built on."
        ) from None
    event = Undone(kind=type(entry.event).__name__, concerns=tuple(dict.fromkeys(parts(entry.event, Who))))
    receipt = table.record(event, undoes=entry, scene=_scene_to_file_under(table, entry) or scene_before)
    amendments.amend(table.ledger, receipt.action, amended)
    restored = [change.before for change in changes]
    return TakenBack(
        receipt=receipt,
        original=Receipt(entry, table.people),
        conflict=next((view_of(table, row) for row in restored if isinstance(row, Conflict)), None),
        offer_id=next((row.id for row in restored if isinstance(row, Offer)), None),
        cutscene_id=next((row.cutscene_id for row in restored if isinstance(row, Peril)), None),
        moves=[move for move in receipt.action.moves if table.ledger.peek(Purse, move.session, move.seat_id)],
    )


def _scene_to_file_under(table: Table, entry: Action) -> Scene | None:
    """In a split party an undo goes under its action's scene, unless it has just removed that scene."""
    where = table.scenes
    if where and where.split and (scene := table.ledger.get(Scene, entry.session, entry.scene)):
        return scene
    return table.scene


def _blocked(table: Table, entry: Action, why: str, later_id: str) -> Blocked:
    later = log.get(table.ledger, later_id)
    return Blocked(why, Receipt(entry, table.people), Receipt(later.action, table.people) if later else None)


def _require_permission(table: Table, entry: Action) -> None:
    if entry.undo is not Undo.POSSIBLE or erasures.under_way(table.ledger):
        raise CannotUndo(_FINAL, Receipt(entry, table.people))
    if entry.as_gm:
        table.require_gm("undo what was done as GM")


def _require_in_time(table: Table, entry: Action) -> None:
    """An action can be undone in its session, by a player only in its scene, and a start only before what follows."""
    ledger, where = table.ledger, table.scenes
    if bound := log.next_standing(ledger, entry, _SESSION_BOUNDS):
        raise _blocked(table, entry, "It is too late, since this came after:", bound.id)
    if not table.is_gm and where and entry.scene != where.number_of(entry.seat_id):
        raise NotAllowed("That was in an earlier scene, so only the GM can undo it, with its **Undo** button.")
    # Nobody's private note stands in the way of an undo, which would give the note away.
    shared_log = ledger.read_by(Reader(gm=ledger.reader.gm))
    if isinstance(entry.event, _SCENE_CHANGES):
        later = log.last_in_scenes(shared_log, [table.need(Scene, entry.session, entry.scene)])
        if later is None or later.id == entry.id:
            later = log.next_standing(ledger, entry, _SCENE_CHANGES)
        if later:
            why = "It can be taken back only as the scene's last action, and this came after:"
            raise _blocked(table, entry, why, later.id)
    if isinstance(entry.event, _SESSION_BOUNDS) and (later := log.last_standing(shared_log)) and later.id != entry.id:
        raise _blocked(
            table, entry, "It can be taken back only as the game's last action, and this came after:", later.id
        )


def _require_nothing_built_on(
    table: Table, entry: Action, changes: list[RowChange], amended: list[amendments.Amendment]
) -> None:
    marks = {mark for change in changes for row in change.versions for mark in row.marks}
    # A note is no row, so a change to one is marked with the id of the note's action.
    marks.update([entry.id], (note.id for note, _ in amended))
    for change in changes:
        if isinstance(change.before, Conflict) and change.before.state is ConflictState.OPEN:
            marks.update(map(departure, change.before.mentions))
    if later_id := log.last_sharing(table.ledger, entry, marks):
        raise _blocked(table, entry, "A later action stands on it, and would have to be undone first:", later_id)


def _require_totals_unseen(table: Table, entry: Action, changes: list[RowChange]) -> None:
    """A player who has seen a stored NPC's total could otherwise choose again, knowing what to beat."""
    chose = isinstance(entry.event, ConflictStep) and entry.event.step in (Step.APPROACH, Step.JOINED)
    if chose and any(isinstance(change.after, Conflict) and gives_away(table, change.after) for change in changes):
        table.require_gm("reopen an approach once an NPC's total has shown")
