"""What every step on a conflict's card does: load it, find whom the press is for, and save it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.play import purses
from engine.play.conflicts.view import ConflictView, view_of
from engine.play.receipt import Receipt
from engine.play.refusals import Gone, WhichOne
from engine.play.table import Table
from engine.records.base import Who
from engine.records.conflicts import Conflict, ConflictState, Participant
from engine.records.events import ConflictStep, Event, Step
from engine.records.rows import Character, Seat
from engine.rules.conflict import check_escalation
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


def open_conflict(table: Table, conflict_id: str) -> Conflict:
    conflict = table.need(Conflict, conflict_id)
    if conflict.state is not ConflictState.OPEN:
        raise OutOfDate(
            f"That conflict has been {conflict.state} already, so nothing changed.", view_of(table, conflict)
        )
    return conflict


def character_of(table: Table, one: Participant) -> Character | None:
    return table.ledger.get(Character, one.character_id) if one.character_id else None


def who(table: Table, conflict: Conflict, one: Participant) -> Who:
    return next(fighter.who for fighter in view_of(table, conflict).fighters if fighter.id == one.id)


def pressed_for(
    table: Table, conflict: Conflict, participant_id: str, likely: Callable[[Participant], bool] = lambda _: True
) -> Participant:
    """The participant named; else the presser's own; for a GM, the only `likely` one, the GM's own first."""
    fighters = {one.id: one for one in view_of(table, conflict).fighters}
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
    raise WhichOne([(one.id, true_name(table, one) or str(fighters[one.id].who)) for one in allowed])


def true_name(table: Table, one: Participant) -> str | None:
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


def escalate(table: Table, conflict: Conflict, one: Participant) -> Conflict:
    session = table.require_session()
    if any(other.side == one.side and other.escalated_in is not None for other in conflict.participants):
        raise NotNow("That side has escalated already, and each side can do so once.")
    if one.helper or not one.ready or one.approach.core_value is None:
        raise NotNow(
            "Escalating takes the Core Value in use, so choose an **Approach** first. A helper can't escalate."
        )
    check_escalation(one.approach.core_value.score)
    if character := character_of(table, one):
        purses.pay_reserve(table, character)
    return conflict.with_participant(replace(one, escalated_in=session.number))


def refund(table: Table, one: Participant) -> None:
    """Reserve paid in an earlier session has been refilled since."""
    session, character = table.session, character_of(table, one)
    if session and character and one.escalated_in == session.number:
        purses.give_reserve(table, character, 1)


def commit(table: Table, conflict: Conflict, event: Event, owner: Character | None = None) -> Updated:
    if conflict.ready:
        locked = tuple(replace(one, locked=not one.helper) for one in conflict.participants)
        conflict = replace(conflict, participants=locked)
    turn = conflict.turn if conflict.state is ConflictState.OPEN else table.ledger.turn
    conflict = table.ledger.put(replace(conflict, turn=turn, nudged_at=None))
    receipt = table.record(event, owner)
    return Updated(view_of(table, conflict), receipt)


def save(table: Table, conflict: Conflict, step: Step, one: Participant | None = None) -> Updated:
    before = table.ledger.peek(Conflict, conflict.id)
    if conflict == before:
        raise OutOfDate("That is how it stands already, so nothing changed.", view_of(table, conflict))
    present = one and any(other.id == one.id for other in conflict.participants)
    name = who(table, conflict if present or not before else before, one) if one else None
    owner = character_of(table, one) if one and step not in (Step.MODIFIED, Step.REOPENED, Step.LEFT) else None
    return commit(table, conflict, ConflictStep(step, name), owner)
