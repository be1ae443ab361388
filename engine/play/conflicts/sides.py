"""Turning `/conflict`'s options into its two sides, and checking that the caller may set them so."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from engine.play.conflicts import entrants, lineup
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.entrants import OPPONENT, Entrant
from engine.play.conflicts.options import Options, SideOptions
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.conflicts import Participant
from engine.rules.refusals import BadInput, NotAllowed

_NOBODY_AGAINST = "Name who takes them on with `character`: `party`, a player's character, an NPC, or scores."


def entering(table: Table, options: Options) -> tuple[list[Entrant], list[Entrant]]:
    """The caller's side, led by whoever the picks and the goal are for, and then the other side."""
    against = entrants.read(table, options.against)
    if options.character:
        ours = entrants.read(table, options.character)
    else:
        ours = [entrants.of(table.active) if table.active else Entrant(OPPONENT)]
    if options.mine.team and len(ours) == 1 and ours[0] and ours[0].plays and None not in against:
        ours.append(None)
    mine = entrants.with_party(table, ours, _ids(against))
    if not table.is_gm:
        mine.sort(key=lambda entrant: not table.owns(entrant.character))
        _check_playable(table, options, mine)
    return mine, entrants.with_party(table, against, _ids(mine))


def opponents_alone(table: Table, typed: str) -> list[Entrant]:
    """The one side that a GM has named for a preview, which must have no player in it."""
    listed = entrants.read(table, typed)
    if any(entrant is None or entrant.plays for entrant in listed):
        raise BadInput(f"That names the players' side, and not its opponents. {_NOBODY_AGAINST}")
    return entrants.with_party(table, listed)


def _ids(listed: Sequence[Entrant | None]) -> list[str]:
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


def has_players(side: Sequence[Entrant]) -> bool:
    return any(entrant.plays for entrant in side)


def lined_up(
    options: Options, mine: list[Entrant], theirs: list[Entrant], author: str | None
) -> tuple[list[Participant], list[Participant]]:
    """The participants of each side. `author` is the seat that typed the improvised names."""
    # The players' side comes first, whoever opens, so that it always has the same mark.
    theirs_first = not has_players(mine) and has_players(theirs)
    if not (options.character or mine[0].character or theirs_first):
        raise BadInput(_NOBODY_AGAINST)
    if mine[0].scores and options.picks != Picks():
        raise BadInput("`character` gives scores already, so leave out `core-value`, `profession` and `capability`.")
    return (
        lineup.participants(int(theirs_first), mine, options.mine, author),
        lineup.participants(int(not theirs_first), theirs, options.theirs, author),
    )


def check_modifiers(table: Table, options: Options, against: list[Entrant]) -> None:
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


def with_headcounts_confirmed(table: Table, options: Options, mine: list[Entrant], theirs: list[Entrant]) -> Options:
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
