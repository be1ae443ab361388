"""How a conflict ends: the GM resolves it, the players agree to it, or it is cancelled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.caller import Caller
from engine.play.conflicts import clicks, escalation
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.clicks import StakesChanged, Updated, load_open
from engine.play.conflicts.consequences import settle
from engine.play.conflicts.steps import Part, part, with_approach
from engine.play.conflicts.view import ConflictView, Fighter, view_of
from engine.play.runner import Runner, action, errand, question
from engine.play.table import Table
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Step
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotAllowed, NotNow


@dataclass(frozen=True)
class Missing:
    """For the GM's form: the stakes, and those whose approach is still to be given."""

    view: ConflictView
    unready: list[Part]


@dataclass(frozen=True)
class Ruling:
    """The GM's form. With one approach or goal missing it has `picks` or `goal`; with more, a `Name: …` line each."""

    picks: Picks
    approaches: str
    goal: dict[str, str]
    goals: str
    narration: str


@errand
async def press_resolve(runner: Runner, caller: Caller, conflict_id: str, stakes: str) -> Missing | Updated:
    """The GM gets a form. A player's press is their agreement to the `stakes` that their card showed."""
    return await _missing(conflict_id)(runner, caller) or await agree(conflict_id, stakes)(runner, caller)


@question
def _missing(table: Table, conflict_id: str) -> Missing | None:
    conflict = load_open(table, conflict_id)
    if not table.is_gm:
        return None
    view = view_of(table, conflict)
    return Missing(view, [part(table, view, one) for one in conflict.participants if not one.ready])


def _at_stakes(table: Table, conflict: Conflict, stakes: str) -> ConflictView:
    view = view_of(table, conflict)
    if view.stakes != stakes:
        raise StakesChanged(view)
    return view


def _lines(text: str, fighters: Sequence[Fighter]) -> dict[str, str]:
    """By participant, the text after each `Name:`."""
    found = {}
    for line in filter(name_key, text.splitlines()):
        splits = {name_key(line[:at]): line[at + 1 :] for at, letter in enumerate(line[:100]) if letter == ":"}
        one = next((one for one in fighters if name_key(str(one.who)) in splits), None)
        if one is None:
            raise BadInput("“{}” doesn't start with a participant's name and a colon.", line)
        found[one.id] = splits[name_key(str(one.who))].strip()
    return found


@action
def resolve(table: Table, conflict_id: str, stakes: str, ruling: Ruling) -> Updated:
    table.require_gm("resolve this conflict")
    conflict = load_open(table, conflict_id)
    view = _at_stakes(table, conflict, stakes)
    approaches = _lines(ruling.approaches, view.fighters)
    goals = ruling.goal | _lines(ruling.goals, view.fighters)
    for one, fighter in zip(conflict.participants, view.fighters, strict=True):
        if not one.ready:
            if len(view.unready) > 1 and not approaches.get(one.id):
                raise BadInput("{} still needs a Core Value, Profession and Capability, as in `3 2 4`.", fighter.who)
            one = with_approach(table, one, read_picks(approaches[one.id]) if approaches else ruling.picks)
        goal = one.goal or table.any_words(goals.get(one.id), "goal", limits.GOAL)
        conflict = conflict.with_participant(replace(one, goal=goal))
    return settle(table, replace(conflict, narration=table.any_words(ruling.narration, "narration", limits.NARRATION)))


@action
def agree(table: Table, conflict_id: str, stakes: str) -> Updated:
    conflict = load_open(table, conflict_id)
    view = view_of(table, conflict)
    if not view.players_only:
        table.require_gm("resolve a conflict that has NPCs in it")
    if len({one.seat_id for one in view.fighters if not one.helper}) < 2:
        table.require_gm("resolve a conflict between one player's own characters")
    own = [one for one in conflict.participants if not one.helper and table.owns(clicks.character_of(table, one))]
    if not own:
        raise NotAllowed("Only those in this conflict, or the GM, can resolve it.")
    if not conflict.ready:
        raise NotNow("Totals come first: someone has yet to choose an **Approach**.")
    _at_stakes(table, conflict, stakes)
    for one in own:
        conflict = conflict.with_participant(replace(one, agreed=stakes))
    if view_of(table, conflict).undecided:
        return clicks.record_step(table, conflict, Step.AGREED, own[0])
    return settle(table, conflict)


@action
def cancel(table: Table, conflict_id: str) -> Updated:
    conflict, me = load_open(table, conflict_id), table.me
    if not table.is_gm and not (me and me.id == conflict.opened_by and table.active):
        raise NotAllowed("Only the GM, or the player who opened this conflict, can cancel it.")
    if any(
        one.locked and fighter.approach is None
        for one, fighter in zip(conflict.participants, view_of(table, conflict).fighters, strict=True)
    ):
        table.require_gm("cancel once an NPC's total has shown")
    for one in conflict.participants:
        escalation.refund(table, one)
    return clicks.record_step(table, replace(conflict, state=ConflictState.CANCELLED), Step.CANCELLED)
