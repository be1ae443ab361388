"""What participants do on the card: join, choose an approach, state a goal, escalate, declare, nudge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from engine.play import limits, naming
from engine.play.conflicts import clicks, escalation, lineup
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.clicks import Updated, load_open, pressed_for
from engine.play.conflicts.options import SideOptions
from engine.play.conflicts.view import ConflictView, Fighter, view_of
from engine.play.runner import action, question
from engine.play.table import Table
from engine.records.conflicts import Approach, Conflict, Declaration, Intent, Participant
from engine.records.events import Step
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.refusals import BadInput, NotAllowed, NotNow

NUDGE_PAUSE = timedelta(minutes=1)


@dataclass(frozen=True)
class Part:
    """For a form: one participant, as whoever controls them may see them."""

    view: ConflictView
    fighter: Fighter
    name: str
    sheet: Sheet | None
    approach: Approach


@dataclass(frozen=True)
class Joining:
    """No `sheet` means a GM, who adds others rather than joining."""

    view: ConflictView
    sheet: Sheet | None


@dataclass(frozen=True)
class Nudge:
    view: ConflictView
    user_ids: tuple[int, ...]


def part(table: Table, view: ConflictView, one: Participant) -> Part:
    character = clicks.character_of(table, one)
    fighter = next(fighter for fighter in view.fighters if fighter.id == one.id)
    return Part(
        view,
        fighter,
        character.name if character else str(fighter.who),
        character.sheet if character else None,
        one.approach,
    )


@question
def show(table: Table, conflict_id: str) -> ConflictView:
    return view_of(table, table.need(Conflict, conflict_id))


def _joiner(table: Table, conflict: Conflict) -> Character:
    character = naming.acting(table, None)
    if character.id in conflict.mentions:
        raise NotNow("{} is in this conflict already.", character.name)
    return character


@question
def to_join(table: Table, conflict_id: str) -> Joining:
    conflict = load_open(table, conflict_id)
    sheet = None if table.is_gm else _joiner(table, conflict).sheet
    lineup.check_size(len(conflict.participants) + 1)
    return Joining(view_of(table, conflict), sheet)


@action
def join(table: Table, conflict_id: str, beside: str, picks: Picks, goal: str, *, helper: bool) -> Updated:
    conflict = load_open(table, conflict_id)
    character = _joiner(table, conflict)
    one = lineup.participants(lineup.side_of(conflict, beside), [character], SideOptions())[0]
    one = replace(
        one, helper=helper, approach=choose(character, picks), goal=table.any_words(goal, "goal", limits.GOAL)
    )
    return clicks.record_step(table, lineup.admit(table, conflict, [one]), Step.JOINED, one)


def _choosing(table: Table, conflict: Conflict, participant_id: str) -> Participant:
    one = pressed_for(table, conflict, participant_id, lambda one: not one.ready)
    if one.helper:
        raise NotNow("A helper needs no approach: they count for Teamwork. The GM can make them a full participant.")
    if one.locked and not table.is_gm:
        raise clicks.OutOfDate("Totals have shown, so only the GM can reopen your approach.", view_of(table, conflict))
    return one


@question
def to_approach(table: Table, conflict_id: str, participant_id: str) -> Part:
    conflict = load_open(table, conflict_id)
    return part(table, view_of(table, conflict), _choosing(table, conflict, participant_id))


def with_approach(table: Table, one: Participant, picks: Picks) -> Participant:
    approach = choose(clicks.character_of(table, one), picks)
    if one.escalated_in is not None:
        kept = one.approach.core_value
        if (
            approach.core_value
            and kept
            and (approach.core_value.name != kept.name or (not kept.name and approach.core_value != kept))
        ):
            raise NotNow("Escalating locked the Core Value in use, so keep that one.")
        approach = replace(approach, core_value=kept)
    if approach.scores is None:
        raise BadInput("An approach needs all three: a Core Value, a Profession and a Capability.")
    return replace(one, approach=approach)


@action
def approach(table: Table, conflict_id: str, participant_id: str, picks: Picks, goal: str) -> Updated:
    conflict = load_open(table, conflict_id)
    one = with_approach(table, _choosing(table, conflict, participant_id), picks)
    one = replace(one, goal=table.any_words(goal, "goal", limits.GOAL) or one.goal)
    return clicks.record_step(table, conflict.with_participant(one), Step.APPROACH, one)


@question
def to_aim(table: Table, conflict_id: str, participant_id: str) -> Part:
    conflict = load_open(table, conflict_id)
    return part(table, view_of(table, conflict), pressed_for(table, conflict, participant_id))


@action
def aim(table: Table, conflict_id: str, participant_id: str, goal: str) -> Updated:
    conflict = load_open(table, conflict_id)
    one = replace(pressed_for(table, conflict, participant_id), goal=table.words(goal, "goal", limits.GOAL))
    return clicks.record_step(table, replace(conflict.with_participant(one), clashed=False), Step.GOAL, one)


@action
def escalate(table: Table, conflict_id: str, participant_id: str) -> Updated:
    conflict = load_open(table, conflict_id)
    one = pressed_for(table, conflict, participant_id, lambda one: not one.helper)
    return clicks.record_step(table, escalation.pay(table, conflict, one), Step.ESCALATED, one)


def _declaring(table: Table, conflict: Conflict, participant_id: str) -> Participant:
    one = pressed_for(table, conflict, participant_id, lambda one: not one.helper)
    if one.helper:
        raise NotNow("A helper is in no pairing, so there is nothing to declare.")
    if not conflict.ready:
        raise clicks.OutOfDate("Totals come first: someone has yet to choose an approach.", view_of(table, conflict))
    return one


@question
def to_declare(table: Table, conflict_id: str, participant_id: str) -> Part:
    conflict = load_open(table, conflict_id)
    return part(table, view_of(table, conflict), _declaring(table, conflict, participant_id))


@action
def declare(
    table: Table, conflict_id: str, participant_id: str, against: Sequence[str], intent: Intent, description: str
) -> Updated:
    """`against` are the opponents that this is for, or with none, all of them."""
    conflict = load_open(table, conflict_id)
    one = _declaring(table, conflict, participant_id)
    words = table.any_words(description, "description", limits.GOAL)
    for other in conflict.participants:
        if other.side != one.side and not other.helper and (not against or other.id in against):
            one = one.declaring(Declaration(other.id, intent, words))
    return clicks.record_step(table, conflict.with_participant(one), Step.DECLARED, one)


@action
def nudge(table: Table, conflict_id: str) -> Nudge:
    conflict = load_open(table, conflict_id)
    if not (table.is_gm or table.active):
        raise NotAllowed("Only the game's players and GM can nudge. `/character create` gets you a seat.")
    if conflict.nudged_at and table.caller.at - conflict.nudged_at < NUDGE_PAUSE:
        raise NotNow("They were nudged a moment ago, and nothing has changed since. Give them a minute.")
    view = view_of(table, table.ledger.put(replace(conflict, nudged_at=table.caller.at), logged=False))
    return Nudge(view, clicks.awaited(table, view))
