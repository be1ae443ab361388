"""A complete Plot ends in something: the GM says what it bought, and that may leave an Effect."""

from dataclasses import replace

from engine.play import limits
from engine.play.plots import finding
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import hazards, naming, open_effects
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.events import EffectNote, PlotConcluded
from engine.records.rows import Character, Origin, Plot, PlotState
from engine.rules import Kind, Level
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow

_THE_WORLD = ("", "world", "the world")


def unanswered(table: Table) -> list[Plot]:
    """The complete Plots that wait for the GM to say what they bought. Only a GM's table has the hidden ones."""
    return table.ledger.find(Plot, state=PlotState.COMPLETE, awaits_outcome=True)


def _to_conclude(table: Table, plot: str) -> Plot:
    table.require_gm("say what a Plot bought")
    chosen = finding.named(table, plot)
    if chosen.outcome:
        raise NotNow("“{}” has its outcome already: “{}”", chosen.name, chosen.outcome)
    if chosen.state is not PlotState.COMPLETE:
        raise NotNow("“{}” isn't complete, so it has bought nothing yet.", chosen.name)
    return chosen


to_conclude = query(_to_conclude)


def _holder(table: Table, plot: Plot, typed: str) -> Character | None:
    """The character who gets the Plot's Effect, or None for the world."""
    if name_key(typed) in _THE_WORLD:
        return None
    holder = naming.anyone(table, typed)
    if holder.sheet.extras:
        raise NotNow("{} is marked `Extras: yes`, and so keeps no Effects.", holder.name)
    if holder.hidden and not plot.hidden:
        raise NotNow("{} is hidden, and the table will read this. Give their Effect by itself.", holder.name)
    return holder


def _leave_effect(table: Table, plot: Plot, level: Level, kind: Kind, on: str, words: Words) -> EffectNote:
    holder = _holder(table, plot, on)
    if holder and not holder.npc and kind is Kind.COMPLICATION:
        hazards.check(table, [(holder, words)])
    effect = open_effects.new_effect(table, holder, kind, level, Origin.GM, words)
    table.ledger.add(replace(effect, secret=plot.hidden))
    return EffectNote(on=holder.who if holder else None, level=level, kind=kind, description=words)


@action
def conclude(
    table: Table,
    plot: str,
    outcome: str,
    level: Level | None = None,
    kind: Kind = Kind.ADVANTAGE,
    on: str = "",
    description: str = "",
) -> Receipt[PlotConcluded]:
    """Record what a Plot bought. With a `level` it leaves an Effect, which is secret if the Plot is hidden.

    The Effect is on the world unless `on` names someone, and has the outcome's words unless it has a `description`.
    """
    chosen = _to_conclude(table, plot)
    told = table.words(outcome, "outcome", limits.DESCRIPTION)
    own_words = table.any_words(description, "description", limits.DESCRIPTION)
    if level is None and (own_words or name_key(on)):
        raise BadInput("You have described an Effect, so choose its level too.")
    effect = _leave_effect(table, chosen, level, kind, on, own_words or told) if level else None
    concluded = table.ledger.update(replace(chosen, outcome=told, awaits_outcome=False))
    return table.record(PlotConcluded(plot=finding.progress(concluded), effect=effect))
