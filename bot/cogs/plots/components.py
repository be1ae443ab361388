"""The buttons on Plots' receipts, lists and refusals, and the forms that they open."""

from functools import partial
from typing import Any

from bot.cogs.plots import PlotAction, cards, forms
from bot.cogs.shared import receipts
from bot.runtime import errors
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, here
from engine.formats.scores import read_number
from engine.play import plots
from engine.play.shared.naming import value_of
from engine.rules import Kind, Level
from engine.rules.refusals import BadInput


def _number(typed: str, label: str) -> int:
    if (number := read_number(typed)) is None:
        raise BadInput(f"**{label}** takes a whole number, and “{{}}” isn't one.", typed)
    return number


def _price(form: Answers) -> int | None:
    return _number(form["price"], "Price") if form["price"].strip() else None


def _start(click: Click, form: Answers) -> Route[Any]:
    return plots.start(form["name"], _price(form), form["audience"] == forms.HIDDEN), receipts.card


def _edit(click: Click, form: Answers) -> Route[Any]:
    return plots.manage(_plot(click), plots.Decision.RENAME, _price(form), form["name"]), receipts.card


def _give(click: Click, form: Answers) -> Route[Any]:
    return plots.give(_plot(click), _number(form["amount"], "Twists")), receipts.card


def _decide(click: Click) -> Route[Any]:
    return plots.manage(_plot(click), plots.Decision(click.detail), None), receipts.card


def _pay_in(click: Click, form: Answers) -> Route[Any]:
    # The forms of earlier releases had no field for the amount.
    amount = _number(form["amount"] or click.detail, "Twists")
    return plots.add(value_of(click.ref), amount, form["theme"], form["core_value"], value_of(click.who)), receipts.card


def _plot(click: Click) -> str:
    """The Plot of a receipt's button, or the one that was picked from the list's menu."""
    return value_of(click.ref or click.who)


def _conclude(click: Click, form: Answers) -> Route[Any]:
    level, _, kind = form["effect"].partition(" ")
    use_case = plots.conclude(
        plot=_plot(click),
        outcome=form["outcome"],
        level=Level(level) if kind else None,
        kind=Kind(kind or Kind.ADVANTAGE),
        on=form["on"],
        description=form["description"],
    )
    return use_case, receipts.card


errors.form_labels(PlotAction.NEW, {"price": "Price"})
errors.form_labels(PlotAction.EDIT, {"price": "Price", "name": "Name"})
on_click(PlotAction.NEW, lambda click: (plots.to_start(), forms.new))
on_submit(PlotAction.NEW, _start)
on_click(PlotAction.MANAGE, lambda click: (plots.to_manage(_plot(click)), lambda view: here(cards.to_manage(view))))
on_click(PlotAction.DECIDE, _decide)
on_click(PlotAction.EDIT, lambda click: (plots.to_manage(_plot(click)), forms.edit))
on_submit(PlotAction.EDIT, _edit)
on_click(PlotAction.GIVE, lambda click: (plots.to_manage(_plot(click)), forms.give))
on_submit(PlotAction.GIVE, _give)
on_click(PlotAction.OUTCOME, lambda click: (plots.to_conclude(_plot(click)), partial(forms.outcome, custom_id=click)))
on_submit(PlotAction.OUTCOME, _conclude)
on_click(PlotAction.PAGE, lambda click: (plots.listing(), partial(cards.turned, turn=click)))
on_click(PlotAction.PRICE, lambda click: (plots.to_price(_plot(click)), partial(forms.price, custom_id=click)))
on_submit(PlotAction.PRICE, lambda click, form: (plots.answer_proposal(_plot(click), form["price"]), receipts.card))
on_click(PlotAction.VETO, lambda click: (plots.answer_proposal(_plot(click), None), receipts.card))
on_click(PlotAction.BONUS, lambda click: (plots.bonus(click.ref, click.who), receipts.card))
on_click(PlotAction.TIES, lambda click: (plots.to_pay(click.ref, click.who), partial(forms.ties, custom_id=click)))
on_submit(PlotAction.TIES, _pay_in)
