"""How a conflict ends: the GM resolves it, the players agree to it, or it is cancelled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.caller import Caller
from engine.play.conflicts import clicks, escalation
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.clicks import StakesChanged, Updated, load_open
from engine.play.conflicts.consequences import settle
from engine.play.conflicts.steps import OwnParticipant, own_participant, with_approach
from engine.play.conflicts.view import ConflictView, ParticipantView, view_of
from engine.play.runner import Runner, action, multi_step, query
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Step
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotAllowed, NotNow


@dataclass(frozen=True)
class Missing:
    """For the GM's form: the stakes, and those whose approach is still to be given."""

    view: ConflictView
    unready: list[OwnParticipant]


@dataclass(frozen=True)
class Ruling:
    """The GM's form. With one approach or goal missing it has `picks` or `goal`; with more, a `Name: …` line each."""

    picks: Picks
    approaches: str
    goal: dict[str, str]
    goals: str
    narration: str


@multi_step
async def press_resolve(runner: Runner, caller: Caller, conflict_id: str, stakes: str) -> Missing | Updated:
    """The GM gets a form. A player's press is their agreement to the `stakes` that their card showed."""
    return await _missing(conflict_id)(runner, caller) or await agree(conflict_id, stakes)(runner, caller)


@query
def _missing(table: Table, conflict_id: str) -> Missing | None:
    conflict = load_open(table, conflict_id)
    if not table.is_gm:
        return None
    view = view_of(table, conflict)
    return Missing(view, [own_participant(table, view, conflict.participant(shown.id)) for shown in view.unready])


def _at_stakes(table: Table, conflict: Conflict, stakes: str) -> ConflictView:
    view = view_of(table, conflict)
    if view.stakes != stakes:
        raise StakesChanged(view)
    return view


def _lines(text: str, participants: Sequence[ParticipantView]) -> dict[str, str]:
    """By participant, the text after each `Name:`."""
    found = {}
    for line in filter(name_key, text.splitlines()):
        splits = {name_key(line[:at]): line[at + 1 :] for at, letter in enumerate(line[:100]) if letter == ":"}
        member = next((participant for participant in participants if name_key(str(participant.who)) in splits), None)
        if member is None:
            raise BadInput("“{}” doesn't start with a participant's name and a colon.", line)
        found[member.id] = splits[name_key(str(member.who))].strip()
    return found


@action
def resolve(table: Table, conflict_id: str, stakes: str, ruling: Ruling) -> Updated:
    table.require_gm("resolve this conflict")
    conflict = load_open(table, conflict_id)
    view = _at_stakes(table, conflict, stakes)
    approaches = _lines(ruling.approaches, view.participants)
    goals = ruling.goal | _lines(ruling.goals, view.participants)
    for participant, shown in zip(conflict.participants, view.participants, strict=True):
        if not participant.ready:
            if len(view.unready) > 1 and not approaches.get(participant.id):
                raise BadInput("{} still needs a Core Value, Profession and Capability, as in `3 2 4`.", shown.who)
            picks = read_picks(approaches[participant.id]) if approaches else ruling.picks
            participant = with_approach(table, participant, picks)
        goal = participant.goal or table.any_words(goals.get(participant.id), "goal", limits.GOAL)
        conflict = conflict.with_participant(replace(participant, goal=goal))
    return settle(table, replace(conflict, narration=table.any_words(ruling.narration, "narration", limits.NARRATION)))


@action
def agree(table: Table, conflict_id: str, stakes: str) -> Updated:
    conflict = load_open(table, conflict_id)
    view = view_of(table, conflict)
    if not view.players_only:
        table.require_gm("resolve a conflict that has NPCs in it")
    if len({participant.seat_id for participant in view.opposed}) < 2:
        table.require_gm("resolve a conflict between one player's own characters")
    opposed = [conflict.participant(shown.id) for shown in view.opposed]
    own = [participant for participant in opposed if table.owns(clicks.character_of(table, participant))]
    if not own:
        raise NotAllowed("Only those in this conflict, or the GM, can resolve it.")
    if not conflict.ready:
        raise NotNow("Totals come first: someone has yet to choose an **Approach**.")
    _at_stakes(table, conflict, stakes)
    for participant in own:
        conflict = conflict.with_participant(replace(participant, agreed=stakes))
    if view_of(table, conflict).undecided:
        return clicks.record_step(table, conflict, Step.AGREED, own[0])
    return settle(table, conflict)


@action
def cancel(table: Table, conflict_id: str) -> Updated:
    conflict, me = load_open(table, conflict_id), table.me
    if not table.is_gm and not (me and me.id == conflict.opened_by and table.active):
        raise NotAllowed("Only the GM, or the player who opened this conflict, can cancel it.")
    stored_npcs = [shown for shown in view_of(table, conflict).participants if shown.approach is None]
    if any(conflict.participant(npc.id).locked for npc in stored_npcs):
        table.require_gm("cancel once an NPC's total has shown")
    for participant in conflict.participants:
        escalation.refund(table, participant)
    return clicks.record_step(table, replace(conflict, state=ConflictState.CANCELLED), Step.CANCELLED)
