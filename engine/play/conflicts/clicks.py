"""What every click on a conflict does: load it, find whom the click is for, and record the step."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.play.conflicts.view import ConflictView, fighters_of, view_of
from engine.play.receipt import Receipt
from engine.play.refusals import Gone, WhichOne
from engine.play.table import Table
from engine.records.base import Who
from engine.records.conflicts import Conflict, ConflictState, Participant
from engine.records.events import ConflictStep, Event, Step
from engine.records.rows import Character, Seat
from engine.rules.refusals import NotAllowed, NotNow


@dataclass(frozen=True)
class Updated:
    view: ConflictView
    receipt: Receipt[Event]


class OutOfDate(NotNow):
    """The card that was pressed is behind. `view` is how things stand."""

    def __init__(self, why: str, view: ConflictView) -> None:
        super().__init__(why)
        self.view = view


class StakesChanged(OutOfDate):
    def __init__(self, view: ConflictView) -> None:
        super().__init__(
            "The stakes have changed since you saw them, so nothing was resolved. Here they are now.", view
        )


def load_open(table: Table, conflict_id: str) -> Conflict:
    conflict = table.need(Conflict, conflict_id)
    if conflict.state is not ConflictState.OPEN:
        raise OutOfDate(
            f"That conflict has been {conflict.state} already, so nothing changed.", view_of(table, conflict)
        )
    return conflict


def character_of(table: Table, one: Participant) -> Character | None:
    return table.ledger.get(Character, one.character_id) if one.character_id else None


def _who(table: Table, conflict: Conflict, one: Participant) -> Who:
    return fighters_of(table, conflict)[one.id].who


def pressed_for(
    table: Table, conflict: Conflict, participant_id: str, likely: Callable[[Participant], bool] = lambda _: True
) -> Participant:
    """The participant named; else the presser's own; for a GM, the only `likely` one, the GM's own first."""
    fighters = fighters_of(table, conflict)
    if participant_id and participant_id not in fighters:
        raise Gone("participant")
    named = [one for one in conflict.participants if participant_id in ("", one.id)]
    own = [one for one in named if table.owns(character_of(table, one))]
    allowed = named if table.is_gm else own
    if not allowed:
        raise NotAllowed(
            "That is for its own player or the GM to choose."
            if participant_id
            else "You aren't in this conflict. Press **Join** first."
        )
    run = [one for one in allowed if one in own or not fighters[one.id].seat_id]
    for fitting in (allowed, list(filter(likely, run)), list(filter(likely, allowed))):
        if len(fitting) == 1:
            return fitting[0]
    raise WhichOne([(one.id, _true_name(table, one) or str(fighters[one.id].who)) for one in allowed])


def _true_name(table: Table, one: Participant) -> str | None:
    character = character_of(table, one)
    return character.name if character else None


def awaited(table: Table, view: ConflictView) -> tuple[int, ...]:
    """The Discord ids of those whom the card is waiting for, but for the caller."""
    fighters = view.unready or (view.undecided if view.players_only else view.aimless)
    seats = [table.need(Seat, one.seat_id) for one in fighters if one.seat_id]
    if any(not one.seat_id for one in fighters) or not (view.unready or view.players_only):
        seats += [seat for seat in table.seats if seat.gm]
    return tuple(
        dict.fromkeys(seat.user_id for seat in seats if seat.user_id and seat.user_id != table.caller.person.user_id)
    )


def record(table: Table, conflict: Conflict, event: Event, owner: Character | None = None) -> Updated:
    if conflict.ready:
        locked = tuple(replace(one, locked=not one.helper) for one in conflict.participants)
        conflict = replace(conflict, participants=locked)
    turn = conflict.turn if conflict.state is ConflictState.OPEN else table.ledger.turn
    conflict = table.ledger.put(replace(conflict, turn=turn, nudged_at=None))
    receipt = table.record(event, owner)
    return Updated(view_of(table, conflict), receipt)


def record_step(table: Table, conflict: Conflict, step: Step, one: Participant | None = None) -> Updated:
    before = table.ledger.peek(Conflict, conflict.id)
    if conflict == before:
        raise OutOfDate("That is how it stands already, so nothing changed.", view_of(table, conflict))
    present = one and any(other.id == one.id for other in conflict.participants)
    name = _who(table, conflict if present or not before else before, one) if one else None
    owner = character_of(table, one) if one and step not in (Step.MODIFIED, Step.REOPENED, Step.LEFT) else None
    return record(table, conflict, ConflictStep(step, name), owner)
