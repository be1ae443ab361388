"""What every click on a conflict does: load it, find whom the click is for, and record the step."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.play.conflicts import immunity_checks
from engine.play.conflicts.view import ConflictView, participants_of, view_of
from engine.play.receipt import Receipt
from engine.play.refusals import Gone, WhichOne
from engine.play.shared.table import Table
from engine.records.base import Who
from engine.records.conflicts import Conflict, ConflictState, Participant
from engine.records.events import ConflictOpened, ConflictStep, Event, Step
from engine.records.rows import Character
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
        why = f"That conflict has been {conflict.state} already, so nothing changed."
        raise OutOfDate(why, view_of(table, conflict))
    return conflict


def character_of(table: Table, participant: Participant) -> Character | None:
    """A hidden NPC too, since the rules apply to them whoever pressed. Show them only through a view."""
    return table.ledger.with_secrets.get(Character, participant.character_id) if participant.character_id else None


def gives_away(table: Table, conflict: Conflict) -> bool:
    """Whether the card shows what was secret: a stored NPC's total. From then on, a player's approach stands."""
    return conflict.ready and any(shown.stored_npc for shown in view_of(table, conflict).opposed)


def is_locked(table: Table, conflict: Conflict, participant: Participant) -> bool:
    """Whether a stored NPC's total has shown since this approach was chosen."""
    shown = participants_of(table, conflict)
    return participant.locked and any(other.locked and shown[other.id].stored_npc for other in conflict.participants)


def _who(table: Table, conflict: Conflict, participant: Participant) -> Who:
    return participants_of(table, conflict)[participant.id].who


def pressed_for(
    table: Table, conflict: Conflict, participant_id: str, likely: Callable[[Participant], bool] = lambda _: True
) -> Participant:
    """The participant named; else the presser's own; for a GM, the only `likely` one, the GM's own first."""
    shown = participants_of(table, conflict)
    if participant_id and participant_id not in shown:
        raise Gone("participant")
    named = [participant for participant in conflict.participants if participant_id in ("", participant.id)]
    own = [participant for participant in named if table.owns(character_of(table, participant))]
    allowed = named if table.is_gm else own
    if not allowed:
        raise NotAllowed(
            "That is for its own player or the GM to choose."
            if participant_id
            else "You aren't in this conflict. Press **Join** first: once totals show, it is behind **More**."
        )
    run = [participant for participant in allowed if participant in own or not shown[participant.id].seat_id]
    for fitting in (allowed, list(filter(likely, run)), list(filter(likely, allowed))):
        if len(fitting) == 1:
            return fitting[0]
    raise WhichOne([(choice.id, _true_name(table, choice) or str(shown[choice.id].who)) for choice in allowed])


def _true_name(table: Table, participant: Participant) -> str | None:
    character = character_of(table, participant)
    return character.name if character else None


def record(table: Table, conflict: Conflict, event: Event, owner: Character | None = None) -> Updated:
    immunity_checks.check(table, conflict)
    if conflict.ready:
        locked = tuple(replace(participant, locked=not participant.helper) for participant in conflict.participants)
        conflict = replace(conflict, participants=locked)
    turn = conflict.turn if conflict.state is ConflictState.OPEN else table.ledger.turn
    write = table.ledger.add if isinstance(event, ConflictOpened) else table.ledger.update
    conflict = write(replace(conflict, turn=turn, nudged_at=None))
    receipt = table.record(event, owner, publish=True)
    return Updated(view_of(table, conflict), receipt)


def record_step(table: Table, conflict: Conflict, step: Step, participant: Participant | None = None) -> Updated:
    before = table.ledger.peek(Conflict, conflict.id)
    if conflict == before:
        raise OutOfDate("That is how it stands already, so nothing changed.", view_of(table, conflict))
    if step is not Step.AGREED:
        conflict = conflict.with_participant(*(replace(stored, agreed="") for stored in conflict.participants))
    present = participant and any(other.id == participant.id for other in conflict.participants)
    name = _who(table, conflict if present or not before else before, participant) if participant else None
    by_gm = step in (Step.MODIFIED, Step.REOPENED, Step.LEFT, Step.COUNTED)
    owner = character_of(table, participant) if participant and not by_gm else None
    return record(table, conflict, ConflictStep(step, name), owner)
