"""Prepared conflicts: the GM keeps a preview in secret, and opens it later, as often as they like."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.conflicts import entrants, lineup, opening
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.entrants import OPPONENT, Entrant
from engine.play.conflicts.forecast import Forecast
from engine.play.conflicts.opening import Opened
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.preview import preview
from engine.play.conflicts.quick import Why
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import naming
from engine.play.shared.questions import Answer, AskFirst, ask
from engine.play.shared.table import Table
from engine.records.base import Who, Words
from engine.records.conflicts import Approach, Participant, Pick
from engine.records.events.prepared_conflicts import (
    ConflictPrepared,
    PreparedConflictDiscarded,
    PreparedConflictReworded,
)
from engine.records.prepared_conflicts import PreparedConflict, PreparedFighter, PreparedSide
from engine.records.rows import Character
from engine.rules import Rating
from engine.rules.names import name_key
from engine.rules.refusals import NotNow
from engine.rules.review import NAME_LENGTH


@dataclass(frozen=True)
class FighterView:
    """Someone in a prepared conflict, under the name that they have now."""

    who: Who
    headcount: int
    deleted: bool


@dataclass(frozen=True)
class PreparedView:
    id: str
    title: Words | None
    opponents: tuple[FighterView, ...]
    allies: tuple[FighterView, ...]
    their_goal: Words | None
    party_goal: Words | None


@dataclass(frozen=True)
class PreparedList:
    """The newest come first."""

    conflicts: list[PreparedView]
    in_session: bool


def any_kept(table: Table) -> bool:
    return table.is_gm and table.ledger.count(PreparedConflict) > 0


@query
def against_the_party(table: Table, opponents: str, title: str, goal: str) -> Forecast:
    """A preview that can be kept. The goal is the opponents'."""
    table.require_gm("prepare a conflict")
    options = Options(
        against=opponents, picks=Picks(), mine=SideOptions(), theirs=SideOptions(), goal=goal, title=title, preview=True
    )
    if table.active:
        # Left as it is, the preview would be of the GM's own character alone, with the goal as theirs.
        options = replace(options, against=naming.PARTY, character=opponents)
    return preview(table, options, Why.PREVIEW)


@action
def keep(table: Table, previewed: PreparedConflict | None) -> Receipt[ConflictPrepared]:
    """`previewed` is a forecast's `to_keep`, or None if the preview is too old to be remembered."""
    table.require_gm("prepare a conflict")
    if previewed is None:
        raise NotNow("That preview has lapsed, so nothing was kept. Run `/conflict` with `preview` again.")
    if table.ledger.get(PreparedConflict, previewed.id):
        raise NotNow("That conflict is kept already. It is under **Prepared**, in the board's **More**.")
    kept = replace(
        previewed,
        turn=table.ledger.turn,
        title=_signed(table, previewed.title, "title", limits.TITLE),
        opponents=_signed_side(table, previewed.opponents),
        party=_signed_side(table, previewed.party),
    )
    table.ledger.add(kept)
    return table.record(ConflictPrepared(kept.title, _opponents(table, kept)))


def _signed(table: Table, words: Words | None, label: str, most: int) -> Words | None:
    """A preview's words have no author. Those that are kept need one, for search and erasure."""
    return table.any_words(words.text if words else None, label, most)


def _signed_side(table: Table, side: PreparedSide) -> PreparedSide:
    fighters = tuple(
        fighter if fighter.who.id else replace(fighter, who=Who(table.words(str(fighter.who), "name", NAME_LENGTH)))
        for fighter in side.fighters
    )
    return replace(side, fighters=fighters, goal=_signed(table, side.goal, "goal", limits.GOAL))


@query
def listing(table: Table) -> PreparedList:
    table.require_gm("see the prepared conflicts")
    kept = table.ledger.find(PreparedConflict)[::-1]
    fighters = (fighter for one in kept for side in (one.opponents, one.party) for fighter in side.fighters)
    naming.loaded(table, (fighter.who.id for fighter in fighters))
    return PreparedList([_view(table, one) for one in kept], in_session=table.session is not None)


@query
def to_reword(table: Table, prepared_id: str) -> PreparedView:
    return _view(table, _load(table, prepared_id))


@action
def reword(
    table: Table, prepared_id: str, title: str, their_goal: str, party_goal: str
) -> Receipt[PreparedConflictReworded]:
    old = _load(table, prepared_id)
    new = replace(
        old,
        title=table.any_words(title, "title", limits.TITLE),
        opponents=replace(old.opponents, goal=table.any_words(their_goal, "goal", limits.GOAL)),
        party=replace(old.party, goal=table.any_words(party_goal, "goal", limits.GOAL)),
    )
    if new == old:
        raise NotNow("That is how it reads already, so nothing changed.")
    table.ledger.update(new)
    return table.record(PreparedConflictReworded(new.title, _opponents(table, new)))


@action
def discard(table: Table, prepared_id: str) -> Receipt[PreparedConflictDiscarded]:
    kept = _load(table, prepared_id)
    table.ledger.remove(kept)
    return table.record(PreparedConflictDiscarded(kept.title, _opponents(table, kept)))


@action
def open_prepared(table: Table, prepared_id: str) -> Opened:
    """Open a conflict against the party here, with the sheets as they are now. The prepared one stays."""
    kept = _load(table, prepared_id)
    if table.session is None:
        raise NotNow("No session is running. `/session start` begins one, and this conflict stays prepared.")
    if not table.party_here:
        raise naming.empty_party(table)
    author = table.sit(table.caller.person).id
    party = [(entrants.of(character), Approach()) for character in table.party_here]
    ours = _participants(0, kept.party, party + _entering(table, kept.party, may_be_empty=True), author)
    theirs = _participants(1, kept.opponents, _entering(table, kept.opponents, may_be_empty=False), author)
    # The table reads these words for the first time now, so they are checked for hidden names as if just typed.
    names = (participant.name for participant in (*ours, *theirs))
    table.typed += filter(None, (kept.title, kept.party.goal, kept.opponents.goal, *names))
    conflict = lineup.new_conflict(table, [*ours, *theirs], author, kept.title, parallel=kept.parallel)
    return opening.record_opening(table, conflict)


def _load(table: Table, prepared_id: str) -> PreparedConflict:
    table.require_gm("use a prepared conflict")
    kept = table.ledger.get(PreparedConflict, prepared_id)
    if kept is None:
        raise NotNow("That prepared conflict has been discarded, so nothing changed.")
    return kept


def _npc(table: Table, fighter: PreparedFighter) -> Character | None:
    """The stored NPC. If that one was deleted, a new one of the same name takes their place."""
    if fighter.who.id is None:
        return None
    if npc := table.ledger.get(Character, fighter.who.id):
        return npc
    return next(iter(table.ledger.find(Character, npc=True, name_key=name_key(str(fighter.who)))), None)


def _view(table: Table, kept: PreparedConflict) -> PreparedView:
    def shown(fighter: PreparedFighter) -> FighterView:
        npc = _npc(table, fighter)
        return FighterView(npc.who if npc else fighter.who, fighter.headcount, deleted=bool(fighter.who.id and not npc))

    return PreparedView(
        id=kept.id,
        title=kept.title,
        opponents=tuple(map(shown, kept.opponents.fighters)),
        allies=tuple(map(shown, kept.party.fighters)),
        their_goal=kept.opponents.goal,
        party_goal=kept.party.goal,
    )


def _opponents(table: Table, kept: PreparedConflict) -> tuple[Who, ...]:
    return tuple(fighter.who for fighter in _view(table, kept).opponents)


def _entering(table: Table, side: PreparedSide, *, may_be_empty: bool) -> list[tuple[Entrant, Approach]]:
    """Each of the side's fighters, and their approach. The GM is asked what to do about a deleted NPC."""
    found: list[tuple[Entrant, Approach]] = []
    for fighter in side.fighters:
        npc, name = _npc(table, fighter), str(fighter.who)
        if fighter.who.id and not npc:
            others_remain = bool(found) or fighter is not side.fighters[-1]
            if _is_left_out(table, fighter, possible=may_be_empty or others_remain):
                continue
            # The deleted NPC may have been hidden, so the stand-in doesn't take their name.
            name = "Ally" if may_be_empty else OPPONENT
        entrant = Entrant(
            name=npc.name if npc else name, character=npc, headcount=fighter.headcount, author=fighter.who.name.by
        )
        found.append((entrant, _as_it_is_now(fighter.approach, npc)))
    return found


def _is_left_out(table: Table, fighter: PreparedFighter, *, possible: bool) -> bool:
    answers: dict[str, Answer] = {"Use a nameless stand-in": {}}
    if possible:
        answers["Leave them out"] = {"left_out": True}
    question = "{} has been deleted from the cast since this conflict was prepared."
    return bool(ask(table.caller, AskFirst(question, fighter.who, answers=answers)))


def _as_it_is_now(approach: Approach, npc: Character | None) -> Approach:
    """Numbers stand, and names take the sheet's scores of today. One that has left the sheet is to be chosen again."""

    def typed(pick: Pick | None, ratings: Sequence[Rating]) -> str | None:
        if pick is None or pick.name is None:
            return str(pick.score) if pick else None
        if npc and not npc.sheet.scored:
            # An NPC with only a name gets its first scores from these picks.
            return f"{pick.name} {pick.score}"
        return next((rating.name for rating in ratings if name_key(rating.name) == name_key(str(pick.name))), None)

    picks = Picks(
        core_value=typed(approach.core_value, npc.sheet.core_values if npc else ()),
        profession=typed(approach.profession, npc.sheet.professions if npc else ()),
        capability=typed(approach.capability, npc.sheet.capabilities if npc else ()),
    )
    return choose(npc, picks)


def _participants(
    number: int, side: PreparedSide, entering: list[tuple[Entrant, Approach]], author: str
) -> list[Participant]:
    options = SideOptions(
        group=side.group,
        adjust=side.adjust,
        infrastructure=side.infrastructure,
        competitive_advantage=side.competitive_advantage,
        subtle=side.subtle,
        team=side.team,
    )
    lined_up = lineup.participants(number, [entrant for entrant, _ in entering], options, author)
    first, *others = (
        replace(participant, approach=approach) for participant, (_, approach) in zip(lined_up, entering, strict=True)
    )
    return [replace(first, goal=side.goal), *others]
