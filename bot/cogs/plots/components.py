"""The buttons on Plots' receipts and refusals."""

from typing import Any

from bot.cogs.plots import PlotAction, cards
from bot.cogs.shared import receipts
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import (
    Answers,
)
from engine.play import plots
from engine.play.shared.naming import value_of
from engine.play.twists import hands


def _add_to_plot(click: Click, form: Answers) -> Route[Any]:
    return (
        plots.add(value_of(click.ref), int(click.detail), form["theme"], form["core_value"], value_of(click.who)),
        receipts.card,
    )


def _proposal(click: Click) -> str:
    """From a receipt's button, or the list's menu."""
    return value_of(click.ref or click.who)


on_click(PlotAction.PRICE, lambda click: (plots.to_price(_proposal(click)), lambda plot: cards.price_form(plot, click)))
on_submit(PlotAction.PRICE, lambda click, form: (plots.answer_proposal(_proposal(click), form["price"]), receipts.card))
on_click(PlotAction.VETO, lambda click: (plots.answer_proposal(_proposal(click), None), receipts.card))
on_click(PlotAction.BONUS, lambda click: (plots.bonus(click.ref, click.who), receipts.card))
on_click(PlotAction.TIES, lambda click: (hands.to_spend(click.who), lambda hand: cards.ties_form(hand, click)))
on_submit(PlotAction.TIES, _add_to_plot)
