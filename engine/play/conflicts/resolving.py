"""How a conflict ends: the GM resolves it, the players agree to it, or it is cancelled."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace

from engine.play import limits
from engine.play.caller import Caller
from engine.play.conflicts import counting, escalation, immunity_checks, recording
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.consequences import settle
from engine.play.conflicts.counting import Countable
from engine.play.conflicts.recording import StakesChanged, Updated, load_open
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
    """For the GM's form: the stakes, those who have no approach yet, and what can be counted or described."""

    view: ConflictView
    unready: list[OwnParticipant]
    countable: Sequence[Countable] = ()
    blanks: Sequence[Blank] = ()


@dataclass(frozen=True)
class Ruling:
    """The GM's form. `chosen` and `goal` go by participant, and `described` by `Blank.id`.

    Where a form has no room for a field each, `approaches`, `goals` and `effects` have a `Label: …` line each.
    `picks` are for the only approach that is missing. Without `counted`, the same Effects count as before.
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
    return Missing(view, unready, counting.countable(table, conflict), _blanks(conflict, view))


def _blanks(conflict: Conflict, view: ConflictView) -> list[Blank]:
    """Those that will last, or may. First those on players."""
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


def _at_stakes(table: Table, conflict: Conflict, stakes: str) -> ConflictView:
    """`stakes` may be the first parts alone."""
    view = view_of(table, conflict)
    if not f"{view.stakes}.".startswith(f"{stakes}."):
        raise StakesChanged(view)
    return view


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
    for participant in conflict.participants:
        goal = participant.goal or table.any_words(goals.get(participant.id), "goal", limits.GOAL)
        for other in conflict.opponents(participant):
            said = participant.declared(other.id)
            words = table.any_words(texts.get(f"{participant.id}-{other.id}"), "description", limits.GOAL)
            if words and words.text != str(said.description or ""):
                participant = participant.declaring(replace(said, description=words))
        conflict = conflict.with_participant(replace(participant, goal=goal))
    return conflict


@action
def resolve(table: Table, conflict_id: str, stakes: str, ruling: Ruling) -> Updated:
    table.require_gm("resolve this conflict")
    conflict = load_open(table, conflict_id)
    public, view = _at_stakes(table, conflict, stakes), private_view(table, conflict)
    names = {str(shown.who): shown.id for shown in (*view.participants, *public.participants)}
    chosen = {shown.id: ruling.picks if len(view.unready) == 1 else Picks() for shown in view.unready}
    chosen |= {key: read_picks(line) for key, line in _lines(ruling.approaches, names).items() if line}
    labels = {blank.label: blank.id for blank in _blanks(conflict, view)}
    texts = _lines(ruling.effects, labels) | dict(ruling.described)
    conflict = _with_approaches(table, conflict, chosen | dict(ruling.chosen))
    conflict = _with_words(table, conflict, ruling.goal | _lines(ruling.goals, names), texts)
    conflict = counting.counting(
        table, conflict, counting.ticked(table, conflict) if ruling.counted is None else ruling.counted
    )
    narration = table.any_words(ruling.narration, "narration", limits.NARRATION)
    if str(narration) != str(conflict.narration):
        conflict = replace(conflict, narration=narration)
    immunity_checks.check(table, conflict)
    # Not logged, so that undoing the resolve leaves all that was entered for it.
    entered = conflict.with_participant(
        *(replace(stored, ruled=True, locked=not stored.helper) for stored in conflict.participants)
    )
    return settle(table, table.ledger.update(entered, logged=False))


@action
def resolve_again(table: Table, conflict_id: str, stakes: str) -> Updated:
    """After an undo, with the words that it had."""
    table.require_gm("resolve this conflict")
    conflict = load_open(table, conflict_id)
    if not conflict.ready:
        raise NotNow("Totals come first: someone has yet to choose an **Approach**.")
    _at_stakes(table, conflict, stakes)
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
    stakes = _at_stakes(table, conflict, stakes).stakes
    for participant in own:
        conflict = conflict.with_participant(replace(participant, agreed=stakes))
    if view_of(table, conflict).undecided:
        return recording.record_step(table, conflict, Step.AGREED, own[0])
    return settle(table, conflict)


def may_cancel(table: Table, conflict: Conflict, view: ConflictView) -> bool:
    """Whoever opened it can't walk away with a stored NPC's total."""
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
