"""`/conflict preview:true` in a game: the sides are read as for a card, and the result is only shown."""

from dataclasses import replace

from engine.play.conflicts import entrants, lineup, sides
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.entrants import Entrant
from engine.play.conflicts.forecast import Forecast, forecast
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.quick import Why, needs_scores, shown_only
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.conflicts import Participant
from engine.records.prepared_conflicts import PreparedConflict, PreparedFighter, PreparedSide
from engine.rules.refusals import NotAllowed


def preview(table: Table, options: Options, why: Why) -> Forecast:
    if table.is_gm and not (options.character or table.active):
        # The GM has named only opponents, so they meet the party, and the goal and the picks are theirs.
        mine = sides.opponents_alone(table, options.against)
        theirs = [entrants.of(character) for character in table.party_here]
        options = replace(options, character=options.against, mine=options.theirs, theirs=options.mine)
    else:
        mine, theirs = sides.entering(table, options)
    if not table.is_gm and options.theirs.escalates and theirs[0].stored_npc:
        raise NotAllowed("Whether an NPC can escalate is for the GM to know.")
    ours, others = sides.lined_up(options, mine, theirs, None)
    ours[0] = replace(ours[0], goal=shown_only(options.goal))
    if options.picks != Picks():
        ours[0] = replace(ours[0], approach=choose(mine[0].character, options.picks))
    for side, given in ((ours, options.mine), (others, options.theirs)):
        if side and given.escalates:
            side[0] = replace(side[0], escalated_in=0)
    unscored = [stored.name for stored in (*ours, *others) if not (stored.ready or stored.character_id)]
    if unscored and not table.is_gm:
        raise needs_scores(why, str(unscored[0]))
    reader = None if table.is_gm else mine[0].character or table.active
    conflict = lineup.new_conflict(table, [*ours, *others], "", shown_only(options.title), parallel=options.parallel)
    found = replace(forecast(table, conflict, reader, {ours[0].id: options.picks}), why=why)
    # Only a conflict of the players against others can be opened later against whoever is in the scene.
    if not table.is_gm or (theirs and sides.has_players(mine) == sides.has_players(theirs)):
        return found
    my_side, their_side = _to_keep(mine, ours, options.mine), _to_keep(theirs, others, options.theirs)
    party, opponents = (my_side, their_side) if sides.has_players(mine) else (their_side, my_side)
    to_keep = PreparedConflict(
        id=new_id(), turn=0, opponents=opponents, party=party, title=conflict.title, parallel=options.parallel
    )
    return replace(found, to_keep=to_keep)


def _to_keep(entering: list[Entrant], participants: list[Participant], options: SideOptions) -> PreparedSide:
    """A side without its players' characters. Escalating is a move in the conflict, so it isn't kept."""
    fighters = tuple(
        PreparedFighter(
            who=entrant.character.who if entrant.character else Who(Words(entrant.name)),
            approach=participant.approach,
            headcount=entrant.headcount,
        )
        for entrant, participant in zip(entering, participants, strict=True)
        if not entrant.plays
    )
    return PreparedSide(
        fighters=fighters,
        goal=participants[0].goal if participants else None,
        group=options.group,
        adjust=options.adjust,
        infrastructure=options.infrastructure,
        competitive_advantage=options.competitive_advantage,
        subtle=options.subtle,
        team=options.team,
    )
