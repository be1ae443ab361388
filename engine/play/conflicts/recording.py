"""What every click on a conflict does: load it, find whom the click is for, and record the step."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.play.conflicts import first_scores, immunity_checks, stakes
from engine.play.conflicts.view import ConflictView, participants_of, sides, view_of
from engine.play.receipt import Receipt
from engine.play.refusals import Gone, WhichOne
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import Who, Words
from engine.records.conflicts import Conflict, ConflictState, Participant
from engine.records.events import ConflictOpened, ConflictResolved, ConflictStep, Event, Step
from engine.records.rows import Character
from engine.rules.names import clean
from engine.rules.refusals import NotAllowed, NotNow

_STAKES_CHANGED = "The stakes have changed since you saw them. Here they are now."
# These steps change nothing that the players have agreed to.
_KEEP_AGREEMENT = (Step.AGREED, Step.READY, Step.TITLED)
# The GM takes these steps as the referee, and not on a player's behalf.
_REFEREED = (Step.MODIFIED, Step.REOPENED, Step.LEFT, Step.COUNTED)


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
    def __init__(self, view: ConflictView, why: str = _STAKES_CHANGED) -> None:
        super().__init__(why, view)


def load_open(table: Table, conflict_id: str) -> Conflict:
    conflict = table.need(Conflict, conflict_id)
    if conflict.state is not ConflictState.OPEN:
        why = f"That conflict has been {conflict.state} already, so nothing changed."
        raise OutOfDate(why, view_of(table, conflict))
    return conflict


def load_resolved(table: Table, conflict_id: str) -> Conflict:
    conflict = table.need(Conflict, conflict_id)
    if conflict.state is not ConflictState.RESOLVED:
        raise OutOfDate("That conflict is no longer resolved, so nothing changed.", view_of(table, conflict))
    return conflict


def at_stakes(table: Table, conflict: Conflict, seen: str) -> ConflictView:
    """The conflict's view, if its stakes are still those that the caller has `seen`, or the first parts of them."""
    view = view_of(table, conflict)
    if not f"{view.stakes}.".startswith(f"{seen}."):
        raise StakesChanged(view)
    return view


def reworded(table: Table, old: Words | None, typed: str, label: str, most: int) -> Words | None:
    """What a form's field now says. Words that came back as they were keep their author, and a blank removes them."""
    return old if old and clean(typed) == old.text else table.any_words(typed, label, most)


def character_of(table: Table, participant: Participant) -> Character | None:
    """A hidden NPC too, since the rules apply to them whoever pressed. Show them only through a view."""
    return table.ledger.with_secrets.get(Character, participant.character_id) if participant.character_id else None


def gives_away(table: Table, conflict: Conflict) -> bool:
    """Whether the card shows a stored NPC's total, after which a player can't change their approach."""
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
    """The participant whom a press is for: the one that it names, or else the presser's own.

    For a GM it is the only `likely` one among those that the GM runs, or among all. With several, the GM is asked.
    """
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


def _only_hidden_npcs(table: Table, conflict: Conflict) -> bool:
    naming.loaded(table, conflict.mentions)
    characters = (character_of(table, participant) for participant in conflict.participants)
    return all(character and character.hidden for character in characters)


def record(
    table: Table, conflict: Conflict, event: Event, owner: Character | None = None, *, secretly: bool = False
) -> Updated:
    """Write the conflict and log `event`. The table's log doesn't show what is done `secretly` or in a secret one."""
    if isinstance(event, ConflictOpened) and not conflict.follows_id and _only_hidden_npcs(table, conflict):
        conflict = replace(conflict, secret=True)
        event = replace(event, sides=sides(view_of(table, conflict)))
    immunity_checks.check(table, conflict)
    if isinstance(event, ConflictOpened | ConflictStep | ConflictResolved):
        first_scores.keep(table, conflict)
    if conflict.ready:
        conflict = conflict.with_participant(*(replace(one, locked=not one.helper) for one in conflict.participants))
    turn = conflict.turn if conflict.state is ConflictState.OPEN else table.ledger.turn
    if (stored := table.ledger.peek(Conflict, conflict.id)) and stored.nudged_at:
        # This step ends the nudge for good. Brought back by an undo, it would ping everyone again.
        table.ledger.update(replace(stored, nudged_at=None), logged=False)
    write = table.ledger.add if isinstance(event, ConflictOpened) else table.ledger.update
    conflict = write(replace(conflict, turn=turn, nudged_at=None))
    receipt = table.record(event, owner, publish=not (secretly or conflict.secret))
    return Updated(view_of(table, conflict), receipt)


def record_step(
    table: Table, conflict: Conflict, step: Step, participant: Participant | None = None, *, secretly: bool = False
) -> Updated:
    before = table.need(Conflict, conflict.id)
    if conflict == before:
        raise OutOfDate("That is how it stands already, so nothing changed.", view_of(table, conflict))
    if before.narration and not before.narrated_for:
        # An earlier release resolved it, and didn't note for which outcome the narration was written.
        conflict = replace(conflict, narrated_for=stakes.winning(view_of(table, before)))
    if step not in _KEEP_AGREEMENT:
        conflict = conflict.with_participant(*(replace(stored, agreed="") for stored in conflict.participants))
    if participant is None:
        event = ConflictStep(step, None, conflict.title if step is Step.TITLED else None)
        return record(table, conflict, event, secretly=secretly)
    still_in_it = any(other.id == participant.id for other in conflict.participants)
    who = _who(table, conflict if still_in_it else before, participant)
    event = ConflictStep(step, who, participant.goal if step is Step.GOAL else None)
    owner = None if step in _REFEREED else character_of(table, participant)
    return record(table, conflict, event, owner, secretly=secretly)
