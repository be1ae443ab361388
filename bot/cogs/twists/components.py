"""Buttons and forms that spend and earn."""

from functools import partial
from typing import Any

from bot.cogs.shared import receipts
from bot.cogs.twists import TwistAction, cards, forms
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers
from engine.play.shared.naming import value_of
from engine.play.twists import complications, hands, immunities, themes
from engine.rules import Kind, Level


def _use_theme(click: Click, form: Answers) -> Route[Any]:
    level, _, kind = form["level"].partition(" ")
    effect = (Level(level), Kind(kind or form["kind"]), form["target"].strip())
    use_case = themes.use_theme(form["theme"], form["description"], *effect, form["counters"], value_of(click.ref))
    return use_case, receipts.card


def _take_complication(click: Click, form: Answers) -> Route[Any]:
    return (
        complications.take(Level(form["level"]), form["description"], form["core_value"], value_of(click.ref)),
        receipts.card,
    )


def _buy_immunity(click: Click, form: Answers) -> Route[Any]:
    use_case = immunities.plot_immunity(form["hazard"], form["through"], form["counters"], value_of(click.ref))
    return use_case, receipts.card


on_click(TwistAction.OVERRULE, lambda click: (themes.overrule(click.ref), receipts.card))
on_click(TwistAction.THEME, lambda click: (hands.to_spend(click.ref or click.who), forms.theme))
on_submit(TwistAction.THEME, _use_theme)
on_click(TwistAction.COMPLICATION, lambda click: (hands.to_spend(click.ref or click.who), forms.complication))
on_submit(TwistAction.COMPLICATION, _take_complication)
on_click(TwistAction.IMMUNITY, lambda click: (hands.to_spend(click.ref or click.who), forms.immunity))
on_submit(TwistAction.IMMUNITY, _buy_immunity)
on_click(
    TwistAction.OFFER,
    lambda click: (
        complications.answer_offer(click.ref, accept=click.detail == "yes"),
        partial(cards.answered, click.ref),
    ),
)
