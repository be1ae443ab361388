"""`/conflict`: a card where a game is in session, a forecast for `preview`, and a quick answer anywhere else."""

from dataclasses import dataclass, replace
from typing import cast

from engine.play import limits
from engine.play.caller import Caller
from engine.play.conflicts import entrants, escalation, lineup, recording
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.entrants import OPPONENT, Entrant, NearMiss
from engine.play.conflicts.forecast import Forecast, forecast
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.quick import Quick, Why, quick
from engine.play.conflicts.recording import Updated
from engine.play.conflicts.view import sides, view_of
from engine.play.conflicts.waits import in_conflict
from engine.play.runner import Runner, Transaction, action, multi_step
from engine.play.shared import naming
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.play.shared.waits import users as awaited_users
from engine.records.base import Who, Words, new_id
from engine.records.conflicts import Conflict, Participant
from engine.records.events import ConflictOpened
from engine.rules.names import clean, matches
from engine.rules.refusals import BadInput, NotAllowed


@dataclass(frozen=True)
class Opened:
    """`secret_options`: the command named a `hidden` NPC, or gave a stored one's scores or modifiers."""

    updated: Updated
    user_ids: tuple[int, ...]
    hidden: tuple[Who, ...]
    secret_options: bool


@multi_step
async def conflict(runner: Runner, caller: Caller, options: Options) -> Quick | Forecast | Opened:
    if caller.guild_id is None:
        return quick(options, caller.person.name, Why.NO_GAME)
    answered = await runner.read(caller, lambda transaction: _without_card(transaction, options))
    return answered or await _open(options)(runner, caller)


def _without_card(transaction: Transaction, options: Options) -> Quick | Forecast | None:
    table, name = transaction.find_table(), transaction.caller.person.name
    if table is None:
        return quick(options, name, Why.PREVIEW if options.preview else Why.NO_GAME)
    takes_part = table.active or (table.is_gm and (options.character or _names_someone(table, options.against)))
    if options.preview and takes_part:
        return _preview(table, options)
    if table.session and takes_part:
        return None
    character, typed = None, options.character
    if not table.session and (
        not typed or matches(typed, naming.player_choices(table.characters)) or not entrants.improvised(typed).scores
    ):
        character = naming.acting(table, typed) if typed else table.active
    lacking = Why.NO_SESSION if not table.session else Why.NOBODY_NAMED if table.is_gm else Why.NO_CHARACTER
    found = quick(options, name, Why.PREVIEW if options.preview else lacking, character)
    hidden = entrants.hidden_npcs(table)
    return replace(found, secret=any(entrants.resembling(str(shown.who), hidden) for shown in found.view.participants))


def _names_someone(table: Table, against: str) -> bool:
    against = entrants.without_separators(against)
    if len(naming.pieces(table, against)) > 1 or matches(against, naming.candidates(table, against)):
        return True
    return entrants.improvised(against).scores is None


def _read(table: Table, options: Options, option: str) -> list[Entrant | None]:
    typed = entrants.without_separators(getattr(options, option))
    try:
        return entrants.read(table, typed)
    except NearMiss as slip:
        if not table.caller.ask_first:
            raise

        answers = {}
        for label, meant in slip.meant.items():
            text = ", ".join(meant if piece.strip() == slip.typed else piece for piece in naming.pieces(table, typed))
            mended = replace(options, against=text) if option == "against" else replace(options, character=text)
            answers[label] = {"options": mended}
        question = "There is no character called “{}”. Did you mean {}?"
        answer = ask(table.caller, AskFirst(question, *slip.values[:2], answers=answers))
        return _read(table, cast("Options", answer["options"]), option)


def _entering(table: Table, options: Options) -> tuple[list[Entrant], list[Entrant]]:
    """The caller's side, led by whoever the picks and the goal are for, and the other."""
    against = _read(table, options, "against")
    if options.character:
        ours = _read(table, options, "character")
    else:
        ours = [entrants.of(table.active) if table.active else Entrant(OPPONENT)]
    if options.mine.team and len(ours) == 1 and ours[0] and ours[0].plays and None not in against:
        ours.append(None)
    mine = entrants.with_party(table, ours, _ids(against))
    if not table.is_gm:
        mine.sort(key=lambda entrant: not table.owns(entrant.character))
        _check_playable(table, options, mine)
    return mine, entrants.with_party(table, against, _ids(mine))


def _ids(listed: list[Entrant] | list[Entrant | None]) -> list[str]:
    return [entrant.character.id for entrant in listed if entrant and entrant.character]


def _check_playable(table: Table, options: Options, mine: list[Entrant]) -> None:
    """A player brings their own character, and perhaps others of the party. A preview may have bare scores too."""
    for entrant in mine:
        if not (entrant.plays or (options.preview and entrant.scores)):
            raise NotAllowed(
                "{} is no player's character, so only the GM can bring them in on your side.", entrant.name
            )
    if mine[0].character:
        table.require_control(mine[0].character)


def _lined_up(
    options: Options, mine: list[Entrant], theirs: list[Entrant], author: str | None
) -> list[list[Participant]]:
    # The players' side comes first, whoever opens, so that it always has the same mark.
    theirs_first = not any(entrant.plays for entrant in mine) and any(entrant.plays for entrant in theirs)
    if not (options.character or mine[0].character or theirs_first):
        raise BadInput("Name who takes them on with `character`: a player's character, an NPC, or scores.")
    if mine[0].scores and options.picks != Picks():
        raise BadInput("`character` gives scores already, so leave out `core-value`, `profession` and `capability`.")
    return [
        lineup.participants(int(theirs_first), mine, options.mine, author),
        lineup.participants(int(not theirs_first), theirs, options.theirs, author),
    ]


def _admitted(table: Table, options: Options, everyone: list[Participant], opened_by: str) -> Conflict:
    empty = Conflict(new_id(), table.ledger.turn, opened_by, (), parallel=options.parallel)
    return lineup.admit(table, empty, sorted(everyone, key=lambda participant: participant.side))


def _preview(table: Table, options: Options) -> Forecast:
    mine, theirs = _entering(table, options)
    if not table.is_gm and options.theirs.escalates and theirs[0].stored_npc:
        raise NotAllowed("Whether an NPC can escalate is for the GM to know.")
    ours, others = _lined_up(options, mine, theirs, None)
    ours[0] = replace(ours[0], goal=Words(clean(options.goal)) if options.goal else None)
    if options.picks != Picks() and not mine[0].character:
        ours[0] = replace(ours[0], approach=choose(None, options.picks))
    for side, given in ((ours, options.mine), (others, options.theirs)):
        side[0] = replace(side[0], escalated_in=0 if given.escalates else None)
    if unknown := [stored.name for stored in (*ours, *others) if not (stored.ready or stored.character_id)]:
        raise BadInput(
            "This is a preview, so {} needs scores: Core Value, Profession and Capability, as in `Guard 3 2 4`.",
            unknown[0],
        )
    reader = None if table.is_gm else mine[0].character or table.active
    return forecast(table, _admitted(table, options, [*ours, *others], ""), reader, {ours[0].id: options.picks})


@action
def _open(table: Table, options: Options) -> Opened:
    table.require_session()
    (mine, theirs), author = _entering(table, options), table.sit(table.caller.person).id
    _check_modifiers(table, options, theirs)
    options = _with_headcounts_confirmed(table, options, mine, theirs)
    ours, others = _lined_up(options, mine, theirs, author)
    character = mine[0].character
    if options.picks != Picks():
        ours[0] = replace(ours[0], approach=choose(character, options.picks))
    ours[0] = replace(ours[0], goal=table.any_words(options.goal, "goal", limits.GOAL))
    opened = _admitted(table, options, [*ours, *others], author)
    for first, side in ((ours[0], options.mine), (others[0], options.theirs)):
        if side.escalates:
            opened = escalation.pay(table, opened, first)
    result = recording.record(table, opened, ConflictOpened(sides(view_of(table, opened))), character)
    npcs = [entrant.character for entrant in (*mine, *theirs) if entrant.character and entrant.stored_npc]
    hidden = tuple(npc.who for npc in npcs if npc.hidden)
    modified = any(replace(side, group=None, team=False) != SideOptions() for side in (options.mine, options.theirs))
    scored = modified or (character in npcs and options.picks != Picks())
    secret = bool(hidden or (table.is_gm and npcs and scored))
    return Opened(result, awaited_users(table, in_conflict(table, opened)), hidden, secret)


def _check_modifiers(table: Table, options: Options, against: list[Entrant]) -> None:
    """A player may say how big an improvised opponent is, as they may give its scores. All else is the GM's."""
    stored = [entrant for entrant in against if entrant.character]
    mine = replace(options.mine, escalates=False, team=False)
    theirs = options.theirs if stored else replace(options.theirs, group=None, infrastructure=None, team=False)
    if not table.is_gm and any(entrant.headcount > 1 for entrant in stored):
        raise NotAllowed("How many a stored NPC stands for is the GM's to set. Leave the number out.")
    if not table.is_gm and (mine != SideOptions() or theirs != SideOptions() or options.parallel):
        raise NotAllowed(
            "In a game, modifiers are the GM's to set, behind the card's **More** button. Leave those options out: "
            "your sheet's Competitive Advantage and Infrastructure apply by themselves. "
            "To try numbers out, add `preview`."
        )


def _with_headcounts_confirmed(table: Table, options: Options, mine: list[Entrant], theirs: list[Entrant]) -> Options:
    """`group` and `their-group` are easily swapped, which would make a crowd of the party."""
    if options.followers or not table.caller.ask_first:
        return options
    for side, group, other, other_group in (
        (mine, options.mine.group, theirs, options.theirs.group),
        (theirs, options.theirs.group, mine, options.mine.group),
    ):
        alone = other_group is None and all(entrant.headcount == 1 and not entrant.plays for entrant in other)
        if group and group > len(side) and alone and all(entrant.plays for entrant in side):
            swapped = replace(
                options,
                mine=replace(options.mine, group=options.theirs.group),
                theirs=replace(options.theirs, group=options.mine.group),
            )
            answers = {
                f"Their opponents are {group:,}": {"options": swapped},
                f"The party is {group:,}": {"options": replace(options, followers=True)},
            }
            question = "Is the party really {}? That headcount is on their side, not on {}'s."
            answer = ask(table.caller, AskFirst(question, f"{group:,}", other[0].name, answers=answers))
            return cast("Options", answer["options"])
    return options
