"""`/conflict`: a card where a game is in session, a forecast for `preview`, and a quick answer anywhere else."""

from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.caller import Caller
from engine.play.conflicts import entrants, escalation, lineup, recording, sides
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.entrants import Entrant
from engine.play.conflicts.forecast import Forecast
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.preview import preview
from engine.play.conflicts.quick import Quick, Why, quick
from engine.play.conflicts.recording import Updated
from engine.play.conflicts.view import sides as names_by_side
from engine.play.conflicts.view import view_of
from engine.play.conflicts.waits import in_conflicts
from engine.play.runner import Runner, Transaction, action, multi_step
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.play.shared.waits import users as awaited_users
from engine.records.base import Who
from engine.records.conflicts import Conflict
from engine.records.events import ConflictOpened
from engine.records.rows import Character


@dataclass(frozen=True)
class Opened:
    """`secret_options` is true if the command named a `hidden` NPC, or gave a stored one's scores or modifiers."""

    updated: Updated
    user_ids: tuple[int, ...]
    hidden: tuple[Who, ...]
    secret_options: bool


@multi_step
async def conflict(runner: Runner, caller: Caller, options: Options) -> Quick | Forecast | Opened:
    if caller.guild_id is None:
        return quick(options, caller, Why.NO_GAME)
    answered = await runner.read(caller, lambda transaction: _without_card(transaction, options))
    return answered or await _open(options)(runner, caller)


def _without_card(transaction: Transaction, options: Options) -> Quick | Forecast | None:
    """The answer, where the conflict gets no card and nothing is stored."""
    table = transaction.find_table()
    if table is None:
        return quick(options, transaction.caller, Why.PREVIEW if options.preview else Why.NO_GAME)
    if _takes_part(table, options):
        if options.preview:
            return preview(table, options, Why.PREVIEW)
        if table.session:
            return None
        if _needs_the_game(table, options):
            return preview(table, replace(options, preview=True), Why.NO_SESSION)
    return _quick_in_a_game(table, options)


def _takes_part(table: Table, options: Options) -> bool:
    """False for an onlooker, and for a GM who gave only numbers for both sides."""
    if table.active or not table.is_gm:
        return table.active is not None
    previews_opponents = options.preview and options.picks == Picks()
    several = len(entrants.pieces(table, options.against)) > 1
    return bool(options.character or previews_opponents or several or not _all_scored(table, options.against))


def _all_scored(table: Table, typed: str) -> bool:
    return all(entrants.has_scores(piece) for piece in entrants.pieces(table, typed))


def _needs_the_game(table: Table, options: Options) -> bool:
    """Whether there is more to count than two sets of scores: a team, a list, or for the GM someone's sheet."""
    if not _all_scored(table, options.against):
        return table.is_gm
    listed = [
        piece for typed in (options.against, options.character) if typed for piece in entrants.pieces(table, typed)
    ]
    several = len(listed) > 1 + bool(options.character) or any(map(naming.is_party, listed))
    return several or options.mine.team or options.theirs.team


def _quick_in_a_game(table: Table, options: Options) -> Quick:
    character, typed = None, options.character
    if table.session:
        why = Why.NOBODY_NAMED if table.is_gm else Why.NO_CHARACTER
    else:
        why = Why.NO_SESSION
        if not typed:
            character = table.active
        elif not entrants.has_scores(typed):
            character = naming.acting(table, typed)
    found = quick(options, table.caller, Why.PREVIEW if options.preview else why, character)
    hidden = entrants.hidden_npcs(table)
    return replace(found, secret=any(entrants.resembling(str(shown.who), hidden) for shown in found.view.participants))


@action
def _open(table: Table, options: Options) -> Opened:
    table.require_session()
    mine, theirs = sides.entering(table, options)
    sides.check_modifiers(table, options, theirs)
    options = sides.with_headcounts_confirmed(table, options, mine, theirs)
    author, character = table.sit(table.caller.person).id, mine[0].character
    ours, others = sides.lined_up(options, mine, theirs, author)
    if options.picks != Picks():
        ours[0] = replace(ours[0], approach=choose(character, options.picks))
    ours[0] = replace(ours[0], goal=table.any_words(options.goal, "goal", limits.GOAL))
    title = table.any_words(options.title, "title", limits.TITLE)
    opened = lineup.new_conflict(table, [*ours, *others], author, title, parallel=options.parallel)
    for first, side in ((ours[0], options.mine), (others[0], options.theirs)):
        if side.escalates:
            opened = escalation.pay(table, opened, first)
    result = record_opening(table, opened, character)
    secret_options = bool(result.hidden) or (table.is_gm and _tells_of_scores(options, mine, theirs))
    return replace(result, secret_options=secret_options)


def record_opening(table: Table, conflict: Conflict, owner: Character | None = None) -> Opened:
    """Store and log a new conflict. The event names every participant, those whom a team brought along too."""
    event = ConflictOpened(names_by_side(view_of(table, conflict)), conflict.title)
    updated = recording.record(table, conflict, event, owner)
    characters = (table.ledger.peek(Character, character_id) for character_id in conflict.mentions)
    return Opened(
        updated=updated,
        user_ids=awaited_users(table, in_conflicts(table, [conflict])),
        hidden=tuple(character.who for character in characters if character and character.hidden),
        secret_options=False,
    )


def _tells_of_scores(options: Options, mine: list[Entrant], theirs: list[Entrant]) -> bool:
    """Whether someone who read the command's options would learn of a stored NPC's scores or modifiers."""
    npcs = [entrant for entrant in (*mine, *theirs) if entrant.stored_npc]
    modified = any(replace(side, group=None, team=False) != SideOptions() for side in (options.mine, options.theirs))
    picked = mine[0].stored_npc and options.picks != Picks()
    return bool(npcs) and (modified or picked or any(npc.scores for npc in npcs))
