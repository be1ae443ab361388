"""What participants do on the card: join, choose an approach, state a goal, escalate, declare, nudge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from operator import attrgetter

from engine.play import limits
from engine.play.conflicts import clicks, escalation, lineup
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.clicks import Updated, load_open, pressed_for
from engine.play.conflicts.options import SideOptions
from engine.play.conflicts.view import ConflictView, ParticipantView, view_of
from engine.play.runner import action, query
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.conflicts import Approach, Conflict, Declaration, Intent, Participant
from engine.records.events import Step
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.refusals import BadInput, NotAllowed, NotNow

NUDGE_PAUSE = timedelta(minutes=1)


@dataclass(frozen=True)
class OwnParticipant:
    """For a form: one participant, as whoever controls them may see them."""

    view: ConflictView
    participant: ParticipantView
    name: str
    sheet: Sheet | None
    approach: Approach
    fighter = property(attrgetter("participant"))  # Its name in the first release.


@dataclass(frozen=True)
class Joining:
    """No `sheet` means a GM, who adds others rather than joining."""

    view: ConflictView
    sheet: Sheet | None


@dataclass(frozen=True)
class Nudge:
    view: ConflictView
    user_ids: tuple[int, ...]


def own_participant(table: Table, view: ConflictView, participant: Participant) -> OwnParticipant:
    character = clicks.character_of(table, participant)
    shown = view.participant(participant.id)
    name, sheet = (character.name, character.sheet) if character else (str(shown.who), None)
    return OwnParticipant(view, shown, name, sheet, participant.approach)


@query
def show(table: Table, conflict_id: str) -> ConflictView:
    return view_of(table, table.need(Conflict, conflict_id))


def _joiner(table: Table, conflict: Conflict) -> Character:
    character = naming.acting(table, None)
    if character.id in conflict.mentions:
        raise NotNow("{} is in this conflict already.", character.name)
    return character


@query
def to_join(table: Table, conflict_id: str) -> Joining:
    conflict = load_open(table, conflict_id)
    sheet = None if table.is_gm else _joiner(table, conflict).sheet
    lineup.check_size(len(conflict.participants) + 1)
    return Joining(view_of(table, conflict), sheet)


@action
def join(table: Table, conflict_id: str, beside: str, picks: Picks, goal: str, *, helper: bool) -> Updated:
    conflict = load_open(table, conflict_id)
    character = _joiner(table, conflict)
    participant = lineup.participants(lineup.side_of(conflict, beside), [character], SideOptions())[0]
    participant = replace(
        participant, helper=helper, approach=choose(character, picks), goal=table.any_words(goal, "goal", limits.GOAL)
    )
    return clicks.record_step(table, lineup.admit(table, conflict, [participant]), Step.JOINED, participant)


def _choosing(table: Table, conflict: Conflict, participant_id: str) -> Participant:
    member = pressed_for(table, conflict, participant_id, lambda participant: not participant.ready)
    if member.helper:
        raise NotNow("A helper needs no approach: they count for Teamwork. The GM can make them a full participant.")
    if member.locked and not table.is_gm:
        raise clicks.OutOfDate("Totals have shown, so only the GM can reopen your approach.", view_of(table, conflict))
    return member


@query
def to_approach(table: Table, conflict_id: str, participant_id: str) -> OwnParticipant:
    conflict = load_open(table, conflict_id)
    return own_participant(table, view_of(table, conflict), _choosing(table, conflict, participant_id))


def with_approach(table: Table, participant: Participant, picks: Picks) -> Participant:
    approach = choose(clicks.character_of(table, participant), picks)
    if participant.escalated_in is not None:
        kept, picked = participant.approach.core_value, approach.core_value
        if picked and kept and (picked.name or picked.score) != (kept.name or kept.score):
            raise NotNow("Escalating locked the Core Value in use, so keep that one.")
        approach = replace(approach, core_value=kept)
    if approach.scores is None:
        raise BadInput("An approach needs all three: a Core Value, a Profession and a Capability.")
    return replace(participant, approach=approach)


@action
def approach(table: Table, conflict_id: str, participant_id: str, picks: Picks, goal: str) -> Updated:
    conflict = load_open(table, conflict_id)
    participant = with_approach(table, _choosing(table, conflict, participant_id), picks)
    participant = replace(participant, goal=table.any_words(goal, "goal", limits.GOAL) or participant.goal)
    return clicks.record_step(table, conflict.with_participant(participant), Step.APPROACH, participant)


@query
def to_aim(table: Table, conflict_id: str, participant_id: str) -> OwnParticipant:
    conflict = load_open(table, conflict_id)
    return own_participant(table, view_of(table, conflict), pressed_for(table, conflict, participant_id))


@action
def aim(table: Table, conflict_id: str, participant_id: str, goal: str) -> Updated:
    conflict = load_open(table, conflict_id)
    participant = replace(pressed_for(table, conflict, participant_id), goal=table.words(goal, "goal", limits.GOAL))
    changed = replace(conflict.with_participant(participant), clashed=False)
    return clicks.record_step(table, changed, Step.GOAL, participant)


@action
def escalate(table: Table, conflict_id: str, participant_id: str) -> Updated:
    conflict = load_open(table, conflict_id)
    participant = pressed_for(table, conflict, participant_id, lambda participant: not participant.helper)
    return clicks.record_step(table, escalation.pay(table, conflict, participant), Step.ESCALATED, participant)


def _declaring(table: Table, conflict: Conflict, participant_id: str) -> Participant:
    participant = pressed_for(table, conflict, participant_id, lambda participant: not participant.helper)
    if participant.helper:
        raise NotNow("A helper is in no pairing, so there is nothing to declare.")
    if not conflict.ready:
        raise clicks.OutOfDate("Totals come first: someone has yet to choose an approach.", view_of(table, conflict))
    return participant


@query
def to_declare(table: Table, conflict_id: str, participant_id: str) -> OwnParticipant:
    conflict = load_open(table, conflict_id)
    return own_participant(table, view_of(table, conflict), _declaring(table, conflict, participant_id))


@action
def declare(
    table: Table, conflict_id: str, participant_id: str, against: Sequence[str], intent: Intent, description: str
) -> Updated:
    """`against` are the opponents that this is for, or with none, all of them."""
    conflict = load_open(table, conflict_id)
    participant = _declaring(table, conflict, participant_id)
    words = table.any_words(description, "description", limits.GOAL)
    for other in conflict.participants:
        if other.side != participant.side and not other.helper and (not against or other.id in against):
            participant = participant.declaring(Declaration(other.id, intent, words))
    return clicks.record_step(table, conflict.with_participant(participant), Step.DECLARED, participant)


@action
def nudge(table: Table, conflict_id: str) -> Nudge:
    conflict = load_open(table, conflict_id)
    if not (table.is_gm or table.active):
        raise NotAllowed("Only the game's players and GM can nudge. `/character create` gets you a seat.")
    if conflict.nudged_at and table.caller.at - conflict.nudged_at < NUDGE_PAUSE:
        raise NotNow("They were nudged a moment ago, and nothing has changed since. Give them a minute.")
    view = view_of(table, table.ledger.update(replace(conflict, nudged_at=table.caller.at), logged=False))
    return Nudge(view, clicks.awaited(table, view))


Part = OwnParticipant  # Its name in the first release.
