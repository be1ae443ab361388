"""How a conflict ends: the GM resolves it, the players agree to it, or it is cancelled."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace

from engine.play import limits
from engine.play.caller import Caller
from engine.play.conflicts import counting, escalation, immunity_checks, readiness, recording, story
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.consequences import settle
from engine.play.conflicts.counting import Countable
from engine.play.conflicts.recording import Updated, at_stakes, load_open, reworded
from engine.play.conflicts.stakes import winning
from engine.play.conflicts.steps import OwnParticipant, with_approach, with_picks
from engine.play.conflicts.view import ConflictView, private_view, view_of
from engine.play.runner import Runner, action, multi_step, query
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.conflicts import Conflict, ConflictState, Intent
from engine.records.events import Step
from engine.rules import Level
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotAllowed, NotNow
from engine.rules.review import NAME_LENGTH

_LONGEST_LABEL = 3 * NAME_LENGTH


@dataclass(frozen=True)
class Blank:
    """An Effect that the GM may put words to. Its `id` is its Strike's, and it has a `level` once totals show."""

    id: str
    label: str
    intent: Intent
    level: Level | None
    description: Words | None


@dataclass(frozen=True)
class Missing:
    """What the GM's form shows: the stakes, who has no approach yet, and what can be counted or described."""

    view: ConflictView
    unready: list[OwnParticipant]
    countable: Sequence[Countable] = ()
    blanks: Sequence[Blank] = ()
    # True if the narration was written for another outcome, before an undo.
    outcome_changed: bool = False


@dataclass(frozen=True)
class Ruling:
    """The GM's form. `chosen` and `goal` go by participant, and `described` by `Blank.id`.

    Where a form has no room for a field each, `approaches`, `goals` and `effects` have a `Label: …` line each.
    `picks` are for the only approach that is missing. `counted` has values of `counting.choice`, and without it the
    same Effects count as before.
    """

    picks: Picks
    approaches: str
    goal: dict[str, str]
    goals: str
    narration: str
    chosen: Mapping[str, Picks] = field(default_factory=dict)
    described: Mapping[str, str] = field(default_factory=dict)
    effects: str = ""
    counted: Sequence[str] | None = None
    # The sides whose goal was reached. None leaves that to the totals.
    reached: Sequence[int] | None = None
    # True if `effects` opened with a line for every Effect, so that one whose line is gone has no words.
    effects_listed: bool = False


@multi_step
async def press_resolve(runner: Runner, caller: Caller, conflict_id: str, stakes: str) -> Missing | Updated:
    """The GM gets a form. A player's press is their agreement to the `stakes` that their card showed."""
    return await _missing(conflict_id)(runner, caller) or await agree(conflict_id, stakes)(runner, caller)


@query
def _missing(table: Table, conflict_id: str) -> Missing | None:
    conflict = load_open(table, conflict_id)
    if not table.is_gm:
        return None
    view = private_view(table, conflict)
    unready = [with_picks(table, view, conflict.participant(shown.id)) for shown in view.unready]
    return Missing(
        view=view,
        unready=unready,
        countable=counting.countable(table, conflict),
        blanks=_blanks(conflict, view),
        outcome_changed=_told_otherwise(conflict, view),
    )


def _told_otherwise(conflict: Conflict, view: ConflictView) -> bool:
    """Whether the GM's narration, or their word on whose goal was reached, is from before the outcome changed."""
    told = conflict.narration is not None or conflict.reached is not None
    return told and conflict.ready and conflict.narrated_for not in ("", winning(view))


def _blanks(conflict: Conflict, view: ConflictView) -> list[Blank]:
    """The Effects that will last, or may, with those on players first."""
    levels, found = {strike.id: strike.level for strike in view.strikes}, []
    for striker in conflict.participants:
        for other in conflict.opponents(striker):
            key, said = f"{striker.id}-{other.id}", striker.declared(other.id)
            by, on, level = view.participant(striker.id), view.participant(other.id), levels.get(key)
            holder, source = (by, f"over {on.who}") if said.intent is Intent.ADVANTAGE else (on, f"from {by.who}")
            if said.intent is not Intent.NOTHING and (not levels or (level and level.lasts)):
                blank = Blank(key, f"{holder.who} ({source})", said.intent, level, said.description)
                found.append((not holder.seat_id, blank))
    return [blank for _, blank in sorted(found, key=lambda pair: pair[0])]


def _lines(text: str, labels: Mapping[str, str]) -> dict[str, str]:
    """The text after each `Label:`, by the id that `labels` has for it."""
    found, ids = {}, {name_key(label): key for label, key in labels.items()}
    for line in filter(name_key, text.splitlines()):
        colons = [at for at, letter in enumerate(line[:_LONGEST_LABEL]) if letter == ":" and name_key(line[:at]) in ids]
        if not colons:
            raise BadInput("“{}” doesn't start with one of the form's names and a colon.", line)
        found[ids[name_key(line[: colons[-1]])]] = line[colons[-1] + 1 :].strip()
    return found


def _with_approaches(table: Table, conflict: Conflict, chosen: Mapping[str, Picks]) -> Conflict:
    for shown in private_view(table, conflict).unready:
        if shown.id in chosen:
            if not all(astuple(chosen[shown.id])):
                raise BadInput("{} still needs one Core Value, one Profession and one Capability.", shown.who)
            conflict = conflict.with_participant(with_approach(table, conflict.participant(shown.id), chosen[shown.id]))
    return conflict


@action
def supply(table: Table, conflict_id: str, chosen: Mapping[str, Picks]) -> Updated:
    """Some of the missing approaches, where there are more than a form can hold."""
    table.require_gm("choose approaches for others")
    return recording.record_step(table, _with_approaches(table, load_open(table, conflict_id), chosen), Step.APPROACHES)


def _with_words(table: Table, conflict: Conflict, goals: Mapping[str, str], texts: Mapping[str, str]) -> Conflict:
    """The form asks only for goals that are missing, so one that was given meanwhile stays."""
    for participant in conflict.participants:
        goal = participant.goal or table.any_words(goals.get(participant.id), "goal", limits.GOAL)
        for other in conflict.opponents(participant):
            said, typed = participant.declared(other.id), texts.get(f"{participant.id}-{other.id}")
            if typed is not None:
                words = reworded(table, said.description, typed, "description", limits.GOAL)
                participant = participant.declaring(replace(said, description=words))
        conflict = conflict.with_participant(participant.aiming(goal))
    return conflict


def _descriptions(ruling: Ruling, blanks: Sequence[Blank]) -> dict[str, str]:
    """What the form says of each Effect that it showed, by `Blank.id`."""
    deleted = {blank.id: "" for blank in blanks if ruling.effects_listed}
    return deleted | _lines(ruling.effects, {blank.label: blank.id for blank in blanks}) | dict(ruling.described)


@action
def resolve(table: Table, conflict_id: str, stakes: str, ruling: Ruling) -> Updated:
    table.require_gm("resolve this conflict")
    conflict = load_open(table, conflict_id)
    public, view = at_stakes(table, conflict, stakes), private_view(table, conflict)
    names = {str(shown.who): shown.id for shown in (*view.participants, *public.participants)}
    chosen = {shown.id: ruling.picks if len(view.unready) == 1 else Picks() for shown in view.unready}
    chosen |= {key: read_picks(line) for key, line in _lines(ruling.approaches, names).items() if line}
    texts = _descriptions(ruling, _blanks(conflict, view))

    conflict = _with_approaches(table, conflict, chosen | dict(ruling.chosen))
    if ruling.counted is not None:
        conflict = counting.with_only(table, conflict, ruling.counted)
    final = view_of(table, conflict)
    conflict = _with_words(table, conflict, ruling.goal | _lines(ruling.goals, names), texts)
    conflict = replace(
        conflict,
        participants=tuple(replace(one, ruled=True, locked=not one.helper) for one in conflict.participants),
        narration=reworded(table, conflict.narration, ruling.narration, "narration", limits.NARRATION),
        reached=story.sides_reached(conflict, ruling.reached),
        narrated_for=winning(final),
    )
    immunity_checks.check(table, conflict)
    readiness.ask_unless_all_ready(table, final, were_ready=public.accepted)
    # This write isn't logged, so that undoing the resolve leaves all that was entered for it.
    return settle(table, table.ledger.update(conflict, logged=False))


@multi_step
async def press_resolve_again(runner: Runner, caller: Caller, conflict_id: str, stakes: str) -> Missing | Updated:
    """If the outcome has changed, the GM gets the form, which shows what they wrote for the old one."""
    missing = await _missing(conflict_id)(runner, caller)
    if missing and missing.outcome_changed:
        return missing
    return await resolve_again(conflict_id, stakes)(runner, caller)


@action
def resolve_again(table: Table, conflict_id: str, stakes: str) -> Updated:
    """Resolve a conflict after an undo, with the words that it had."""
    table.require_gm("resolve this conflict")
    conflict = load_open(table, conflict_id)
    if not conflict.ready:
        raise NotNow("Totals come first: someone has yet to choose an **Approach**.")
    readiness.ask_unless_all_ready(table, at_stakes(table, conflict, stakes))
    return settle(table, conflict)


@action
def agree(table: Table, conflict_id: str, stakes: str) -> Updated:
    conflict = load_open(table, conflict_id)
    view = view_of(table, conflict)
    if not view.players_only:
        table.require_gm("resolve a conflict that has NPCs in it")
    if len({participant.seat_id for participant in view.opposed}) < 2:
        table.require_gm("resolve a conflict between one player's own characters")
    opposed = [conflict.participant(shown.id) for shown in view.opposed]
    own = [participant for participant in opposed if table.owns(recording.character_of(table, participant))]
    if not own:
        raise NotAllowed("Only those in this conflict, or the GM, can resolve it.")
    if not conflict.ready:
        raise NotNow("Totals come first: someone has yet to choose an **Approach**.")
    at_stakes(table, conflict, stakes)
    for participant in own:
        conflict = conflict.with_participant(replace(readiness.accepting(view, participant), agreed=view.stakes))
    if view_of(table, conflict).undecided:
        return recording.record_step(table, conflict, Step.AGREED, own[0])
    if _told_otherwise(conflict, view):
        conflict = replace(conflict, narration=None, reached=None)
    return settle(table, conflict)


def may_cancel(table: Table, conflict: Conflict, view: ConflictView) -> bool:
    """A player who opened it can cancel only until a stored NPC's total shows, or they could learn it for free."""
    opened_it = table.me is not None and table.me.id == conflict.opened_by and table.active is not None
    total_shown = any(conflict.participant(shown.id).locked for shown in view.participants if shown.stored_npc)
    return table.is_gm or (opened_it and not total_shown)


@action
def cancel(table: Table, conflict_id: str) -> Updated:
    conflict = load_open(table, conflict_id)
    if not may_cancel(table, conflict, view_of(table, conflict)):
        raise NotAllowed("Only the GM can cancel this conflict, or whoever opened it until an NPC's total shows.")
    for participant in conflict.participants:
        escalation.refund(table, participant)
    return recording.record_step(table, replace(conflict, state=ConflictState.CANCELLED), Step.CANCELLED)
