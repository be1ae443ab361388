"""What participants do on the card: join, choose an approach, state a goal, escalate, declare, nudge."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from operator import attrgetter

from engine.play import limits
from engine.play.conflicts import entrants, escalation, first_scores, lineup, recording, teams
from engine.play.conflicts.approaches import Picks, choose, first_of, last_picks, picks_of
from engine.play.conflicts.options import SideOptions
from engine.play.conflicts.recording import Updated, load_open, pressed_for
from engine.play.conflicts.view import ConflictView, ParticipantView, private_view, view_of
from engine.play.conflicts.waits import in_conflicts
from engine.play.runner import action, query
from engine.play.shared import naming, open_effects
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.play.shared.waits import users as awaited_users
from engine.records.conflicts import Approach, Conflict, ConflictState, Declaration, Intent, Participant
from engine.records.events import EffectNote, Step
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotAllowed, NotNow

NUDGE_PAUSE = timedelta(minutes=1)
_STOPS_HELPING = (
    "{} only helps, and suffers nothing. With an approach they take part in full, and can suffer a Complication."
)


@dataclass(frozen=True)
class OwnParticipant:
    """One participant, as whoever controls them may see them. Their form opens with `picks`."""

    view: ConflictView
    participant: ParticipantView
    name: str
    sheet: Sheet | None
    approach: Approach
    picks: Picks = field(default_factory=Picks)
    effects: tuple[EffectNote, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    fighter = property(attrgetter("participant"))  # Its name in the first release.


@dataclass(frozen=True)
class Joining:
    """What the Join form shows. A GM has no `sheet` here, and gets the form that adds others."""

    view: ConflictView
    sheet: Sheet | None
    picks: Picks = field(default_factory=Picks)
    effects: tuple[EffectNote, ...] = ()


@dataclass(frozen=True)
class Nudge:
    view: ConflictView
    user_ids: tuple[int, ...]


def own_participant(table: Table, view: ConflictView, participant: Participant) -> OwnParticipant:
    character = recording.character_of(table, participant)
    shown = view.participant(participant.id)
    name, sheet = (character.name, character.sheet) if character else (str(shown.who), None)
    return OwnParticipant(view, shown, name, sheet, participant.approach, declarations=participant.declarations)


def with_picks(table: Table, view: ConflictView, participant: Participant) -> OwnParticipant:
    """The participant with the picks that their form opens on: those chosen here, or else last time."""
    own, character = own_participant(table, view, participant), recording.character_of(table, participant)
    if character is None:
        return own
    picks = picks_of(character.sheet, participant.approach)
    return replace(own, picks=picks if participant.approach.scores else first_of(picks, last_picks(table, character)))


def _effects(table: Table, character_id: str | None) -> tuple[EffectNote, ...]:
    found = open_effects.on(table, [character_id] if character_id else [])
    return tuple(sorted((view.note for view in found), key=lambda note: -note.level.price))


def outdated(table: Table, *edited: Character) -> tuple[tuple[str, str], ...]:
    """The ids of each open conflict and participant whose approach no longer agrees with these edited sheets."""
    found, characters = [], {character.id: character for character in edited}
    for conflict in table.ledger.find(Conflict, state=ConflictState.OPEN) if edited else ():
        for participant in conflict.participants:
            used, character = participant.approach, characters.get(participant.character_id or "")
            if character and used.scores and not participant.helper:
                now = choose(character, picks_of(character.sheet, used))
                pairs = zip(
                    (used.core_value, used.profession, used.capability),
                    (now.core_value, now.profession, now.capability),
                    strict=True,
                )
                rescored = any(old and old.name and (not new or new.score != old.score) for old, new in pairs)
                if rescored or now.competitive_advantage != used.competitive_advantage:
                    found.append((conflict.id, participant.id))
    return tuple(found)


@query
def show(table: Table, conflict_id: str) -> ConflictView:
    return view_of(table, table.need(Conflict, conflict_id))


@query
def details(table: Table, conflict_id: str) -> ConflictView:
    return private_view(table, table.need(Conflict, conflict_id))


def _joiner(table: Table, conflict: Conflict) -> Character:
    character = naming.acting(table, None)
    if character.id in conflict.mentions:
        raise NotNow("{} is in this conflict already.", character.name)
    return character


@query
def to_join(table: Table, conflict_id: str) -> Joining:
    conflict = load_open(table, conflict_id)
    character = None if table.is_gm else _joiner(table, conflict)
    entrants.check_size(len(conflict.participants) + 1)
    view = private_view(table, conflict)
    if character is None:
        return Joining(view, None)
    return Joining(view, character.sheet, last_picks(table, character), _effects(table, character.id))


@action
def join(table: Table, conflict_id: str, beside: str, picks: Picks, goal: str, *, helper: bool) -> Updated:
    conflict = load_open(table, conflict_id)
    character = _joiner(table, conflict)
    participant = lineup.participants(lineup.side_of(conflict, beside), [entrants.of(character)], SideOptions())[0]
    participant = replace(
        participant, helper=helper, approach=choose(character, picks), goal=table.any_words(goal, "goal", limits.GOAL)
    )
    return recording.record_step(table, lineup.admit(table, conflict, [participant]), Step.JOINED, participant)


def _choosing(table: Table, conflict: Conflict, participant_id: str) -> tuple[Conflict, Participant]:
    """Who is choosing an approach. A helper who does so takes part in full, and on a team becomes its lead."""
    member = pressed_for(table, conflict, participant_id, lambda participant: not participant.ready)
    if member.helper and member.team:
        team = [mate for mate in conflict.side(member.side) if mate.team]
        if any(mate.ready and not mate.helper for mate in team):
            raise NotNow("Your team has its lead, and you count for Teamwork. To change that, press **More**.")
        conflict = teams.with_roles(table, conflict, lineup.as_team(team, member))
    elif not table.is_gm and recording.is_locked(table, conflict, member):
        why = "An NPC's total has shown, so only the GM can reopen your approach."
        raise recording.OutOfDate(why, view_of(table, conflict))
    return conflict, replace(conflict.participant(member.id), helper=False)


@query
def to_approach(table: Table, conflict_id: str, participant_id: str) -> OwnParticipant:
    before = load_open(table, conflict_id)
    conflict, participant = _choosing(table, before, participant_id)
    own = with_picks(table, private_view(table, conflict), participant)
    if before.ready and before.participant(participant.id).helper:
        ask(table.caller, AskFirst(_STOPS_HELPING, own.name, answers={"Take part in full": {}}))
    return replace(own, effects=_effects(table, participant.character_id))


def with_approach(table: Table, participant: Participant, picks: Picks) -> Participant:
    character = recording.character_of(table, participant)
    approach = choose(character, picks)
    if participant.escalated_in is not None:
        kept, picked = participant.approach.core_value, approach.core_value
        if picked and kept and (picked.name or picked.score) != (kept.name or kept.score):
            raise NotNow("Escalating locked the Core Value in use, so keep that one.")
        approach = replace(approach, core_value=kept)
        profession = name_key(str(approach.profession.name or "")) if approach.profession else ""
        if participant.bonus_for and profession != name_key(participant.bonus_for.text):
            raise NotNow(
                "The Bonus Reserve for {} paid for escalating, so keep that Profession.", participant.bonus_for
            )
    if approach.scores is None:
        raise BadInput("An approach needs all three: a Core Value, a Profession and a Capability.")
    first_scores.require_named_capability(character, approach)
    return replace(participant, approach=approach)


@action
def approach(table: Table, conflict_id: str, participant_id: str, picks: Picks, goal: str) -> Updated:
    conflict, participant = _choosing(table, load_open(table, conflict_id), participant_id)
    participant = with_approach(table, participant, picks)
    participant = participant.aiming(recording.reworded(table, participant.goal, goal, "goal", limits.GOAL))
    return recording.record_step(table, conflict.with_participant(participant), Step.APPROACH, participant)


def _aiming(table: Table, conflict: Conflict, participant_id: str) -> Participant:
    clashed = any(participant.clashed for participant in conflict.participants)
    return pressed_for(table, conflict, participant_id, lambda participant: participant.clashed or not clashed)


@query
def to_aim(table: Table, conflict_id: str, participant_id: str) -> OwnParticipant:
    conflict = load_open(table, conflict_id)
    return own_participant(table, private_view(table, conflict), _aiming(table, conflict, participant_id))


@action
def aim(table: Table, conflict_id: str, participant_id: str, goal: str) -> Updated:
    conflict = load_open(table, conflict_id)
    participant = _aiming(table, conflict, participant_id)
    participant = participant.aiming(recording.reworded(table, participant.goal, goal, "goal", limits.GOAL))
    return recording.record_step(table, conflict.with_participant(participant), Step.GOAL, participant)


@action
def escalate(table: Table, conflict_id: str, participant_id: str, *, asking: bool = False) -> Updated:
    conflict = load_open(table, conflict_id)
    participant = pressed_for(table, conflict, participant_id, lambda participant: not participant.helper)
    escalated = escalation.pay(table, conflict, participant)
    if asking:
        escalation.ask_if_in_vain(table, conflict, escalated, participant.side)
    return recording.record_step(table, escalated, Step.ESCALATED, participant)


def _declaring(table: Table, conflict: Conflict, participant_id: str) -> Participant:
    participant = pressed_for(table, conflict, participant_id, lambda participant: not participant.helper)
    if participant.helper:
        raise NotNow("A helper is in no pairing, so there is nothing to declare.")
    if not conflict.ready:
        raise recording.OutOfDate("Totals come first: someone has yet to choose an approach.", view_of(table, conflict))
    return participant


@query
def to_declare(table: Table, conflict_id: str, participant_id: str) -> OwnParticipant:
    conflict = load_open(table, conflict_id)
    return own_participant(table, private_view(table, conflict), _declaring(table, conflict, participant_id))


@action
def declare(
    table: Table, conflict_id: str, participant_id: str, against: Sequence[str], intent: Intent, description: str
) -> Updated:
    """`against` are the opponents that this is for, or with none, all of them."""
    conflict = load_open(table, conflict_id)
    participant = _declaring(table, conflict, participant_id)
    words = table.any_words(description, "description", limits.GOAL)
    for other in conflict.opponents(participant):
        if not against or other.id in against:
            participant = participant.declaring(Declaration(other.id, intent, words))
    return recording.record_step(table, conflict.with_participant(participant), Step.DECLARED, participant)


@action
def nudge(table: Table, conflict_id: str) -> Nudge:
    conflict = load_open(table, conflict_id)
    if not (table.is_gm or table.active):
        raise NotAllowed("Only the game's players and GM can nudge. `/character create` gets you a seat.")
    if conflict.nudged_at and table.caller.at - conflict.nudged_at < NUDGE_PAUSE:
        raise NotNow("They were nudged a moment ago, and nothing has changed since. Give them a minute.")
    view = view_of(table, table.ledger.update(replace(conflict, nudged_at=table.caller.at), logged=False))
    return Nudge(view, awaited_users(table, in_conflicts(table, [conflict])))


Part = OwnParticipant  # Its name in the first release.
