"""`/conflict`: a card where a game is in session, and a quick answer anywhere else."""

from dataclasses import dataclass, replace

from engine.formats.scores import read_opponent
from engine.play import limits, waiting
from engine.play.caller import Caller
from engine.play.conflicts import clicks, escalation, lineup
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.clicks import Updated
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.quick import OPPONENT, Quick, Why, quick
from engine.play.conflicts.view import sides, view_of
from engine.play.runner import Runner, Transaction, action, multi_step
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.play.suggestions import NEW_OPPONENT
from engine.records.base import Who, Words, new_id
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import ConflictOpened
from engine.records.rows import Character
from engine.rules.names import matches
from engine.rules.refusals import BadInput, NotAllowed


@dataclass(frozen=True)
class Opened:
    """`secret_options`: the command named a `hidden` NPC, or gave a stored one's scores or modifiers."""

    updated: Updated
    user_ids: tuple[int, ...]
    hidden: tuple[Who, ...]
    secret_options: bool


@multi_step
async def conflict(runner: Runner, caller: Caller, options: Options) -> Quick | Opened:
    if caller.guild_id is None:
        return quick(options, caller.person.name, Why.NO_GAME)
    answered = await runner.read(caller, lambda transaction: _without_card(transaction, options))
    return answered or await _open(options)(runner, caller)


def _without_card(transaction: Transaction, options: Options) -> Quick | None:
    table, name = transaction.find_table(), transaction.caller.person.name
    if table is None:
        return quick(options, name, Why.PREVIEW if options.preview else Why.NO_GAME)
    if options.preview or not table.session:
        typed = options.character
        ours = not typed or matches(typed, naming.player_choices(table.characters)) or not read_opponent(typed)[1]
        character = (naming.acting(table, typed) if typed else table.active) if ours else None
        return quick(options, name, Why.PREVIEW if options.preview else Why.NO_SESSION, character)
    if table.active or (table.is_gm and (options.character or _names_someone(table, options.against))):
        return None
    return quick(options, name, Why.NOBODY_NAMED if table.is_gm else Why.NO_CHARACTER)


def _names_someone(table: Table, against: str) -> bool:
    if len(naming.pieces(table, against)) > 1 or matches(against, naming.candidates(table, against, hidden_too=True)):
        return True
    return read_opponent(against.removesuffix(NEW_OPPONENT))[1] is None


@action
def _open(table: Table, options: Options) -> Opened:
    table.require_session()
    count = table.ledger.count(Conflict, state=ConflictState.OPEN) + 1
    limits.check(count, limits.OPEN_CONFLICTS, "open conflicts", "`/status` calls them up, to resolve or cancel.")
    me = _opener(table, options)
    character = me if isinstance(me, Character) else None
    against = lineup.entrants(table, options.against, [character.id] if character else [])
    _check_modifiers(table, options, improvised=not any(isinstance(entrant, Character) for entrant in against))
    # The players' side comes first, whoever opens, so that it always has the same mark.
    theirs_first = (character is None or character.npc) and any(
        isinstance(entrant, Character) and not entrant.npc for entrant in against
    )
    if not (options.character or character or theirs_first):
        raise BadInput("Name who takes them on with `character`: a player's character, an NPC, or scores.")
    mine = lineup.participants(int(theirs_first), [me], options.mine)[0]
    if options.picks != Picks():
        if mine.ready:
            raise BadInput(
                "`character` gives scores already, so leave out `core-value`, `profession` and `capability`."
            )
        mine = replace(mine, approach=choose(character, options.picks))
    mine = replace(mine, goal=table.any_words(options.goal, "goal", limits.GOAL))
    theirs = lineup.participants(int(not theirs_first), against, options.theirs)
    empty = Conflict(new_id(), table.ledger.turn, table.sit(table.caller.person).id, (), parallel=options.parallel)
    opened = lineup.admit(table, empty, sorted([mine, *theirs], key=lambda participant: participant.side))
    for first, side in ((mine, options.mine), (theirs[0], options.theirs)):
        if side.escalates:
            opened = escalation.pay(table, opened, first)
    result = clicks.record(table, opened, ConflictOpened(sides(view_of(table, opened))), character)
    user_ids = waiting.users(table, waiting.in_conflict(table, opened))
    npcs = [entrant for entrant in (me, *against) if isinstance(entrant, Character) and entrant.npc]
    hidden = tuple(character.who for character in npcs if character.hidden)
    bare = SideOptions(options.mine.group), SideOptions(options.theirs.group)
    scored = (options.mine, options.theirs) != bare or (me in npcs and options.picks != Picks())
    return Opened(result, user_ids, hidden, secret_options=bool(hidden or (table.is_gm and npcs and scored)))


def _opener(table: Table, options: Options) -> Character | lineup.Improvised:
    if table.is_gm and options.character:
        return lineup.entrant(table, options.character)
    if table.is_gm and not table.active:
        return lineup.Improvised(Words(OPPONENT))
    return naming.acting(table, options.character)


def _check_modifiers(table: Table, options: Options, *, improvised: bool) -> None:
    """A player may say how big an improvised opponent is, as they may give its scores. All else is the GM's."""
    mine = replace(options.mine, escalates=False)
    theirs = replace(options.theirs, group=None, infrastructure=None) if improvised else options.theirs
    if not table.is_gm and (mine != SideOptions() or theirs != SideOptions() or options.parallel):
        raise NotAllowed(
            "In a game, modifiers are the GM's to set, with the card's **GM** button. Leave those options out: "
            "your sheet's Competitive Advantage and Infrastructure apply by themselves. "
            "To try numbers out, add `preview`."
        )
