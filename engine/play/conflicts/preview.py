"""`/conflict preview:true` in a game: the sides are read as for a card, and the result is only shown."""

from dataclasses import replace

from engine.play.conflicts import lineup, sides
from engine.play.conflicts.approaches import Picks, choose
from engine.play.conflicts.forecast import Forecast, forecast
from engine.play.conflicts.options import Options
from engine.play.conflicts.quick import Why, needs_scores, shown_only
from engine.play.shared.table import Table
from engine.rules.refusals import NotAllowed


def preview(table: Table, options: Options, why: Why) -> Forecast:
    mine, theirs = sides.entering(table, options)
    if not table.is_gm and options.theirs.escalates and theirs[0].stored_npc:
        raise NotAllowed("Whether an NPC can escalate is for the GM to know.")
    ours, others = sides.lined_up(options, mine, theirs, None)
    ours[0] = replace(ours[0], goal=shown_only(options.goal))
    if options.picks != Picks() and not mine[0].character:
        ours[0] = replace(ours[0], approach=choose(None, options.picks))
    for side, given in ((ours, options.mine), (others, options.theirs)):
        side[0] = replace(side[0], escalated_in=0 if given.escalates else None)
    if unknown := [stored.name for stored in (*ours, *others) if not (stored.ready or stored.character_id)]:
        raise needs_scores(why, str(unknown[0]))
    reader = None if table.is_gm else mine[0].character or table.active
    conflict = lineup.new_conflict(table, [*ours, *others], "", shown_only(options.title), parallel=options.parallel)
    return replace(forecast(table, conflict, reader, {ours[0].id: options.picks}), why=why)
