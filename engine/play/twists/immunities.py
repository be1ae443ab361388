"""Buying Plot Immunity."""

from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared import hazards, naming, sheet_lines, softening
from engine.play.shared.table import Table
from engine.records.events import ImmunityBought


@action
def plot_immunity(
    table: Table, hazard: str, through: str, counters: str | None = None, character: str | None = None
) -> Receipt[ImmunityBought]:
    actor = naming.acting(table, character)
    table.require_session()
    focus, words = actor.words(sheet_lines.focus(actor, through)), table.words(hazard, "hazard", limits.TITLE)
    willing = softening.willing(table, actor)
    countered = softening.countered(table, actor, counters, words, willing)
    change = hazards.buy_immunity(table, actor, words, focus)
    event = ImmunityBought(
        who=actor.who,
        hazard=words,
        through=focus,
        twists=change,
        counters=countered.description if countered else None,
        counters_id=countered.id if countered else None,
    )
    return replace(table.record(event, actor), willing=tuple(hazards.resembling(words, willing)))
