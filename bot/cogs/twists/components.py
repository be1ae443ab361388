"""Buttons and forms that spend and earn."""

from functools import partial
from typing import Any

from bot.cogs.shared import receipts
from bot.cogs.twists import TwistAction, cards, forms
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers
from engine.play.shared import softening
from engine.play.shared.naming import picked_id, value_of
from engine.play.twists import complications, hands, immunities, themes
from engine.rules import MOST_TWISTS, Kind, Level


def _use_theme(click: Click, form: Answers) -> Route[Any]:
    # The last release's form had a field for `counters`, and could send the kind after the level.
    level, _, kind = form["level"].partition(" ")
    kind, counters = kind or form["kind"], form["counters"]
    if picked_id(kind):
        kind, counters = Kind.ADVANTAGE, kind
    use_case = themes.use_theme(
        theme=form["theme"],
        description=form["description"],
        level=Level(level),
        kind=Kind(kind),
        target=form["target"].strip(),
        counters=counters or softening.NOTHING,
        character=value_of(click.ref),
    )
    return use_case, receipts.card


def _take_complication(click: Click, form: Answers) -> Route[Any]:
    use_case = complications.take(
        level=Level(form["level"]),
        description=form["description"],
        core_value=form["core_value"],
        character=value_of(click.ref),
        # The forms of earlier releases carry no balance, and warned of the cap in a hint.
        twists_seen=int(click.detail or MOST_TWISTS),
    )
    return use_case, receipts.card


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
