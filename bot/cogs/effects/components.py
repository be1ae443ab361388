"""Clearing Effects, and filling them in."""

from typing import Any

from bot.cogs.effects import EffectAction, cards
from bot.cogs.shared import receipts
from bot.runtime import interactions
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import here
from engine.play import effects
from engine.play.shared.naming import value_of


def _effects_page(click: Click) -> Route[Any]:
    return (
        effects.listing(value_of(click.ref) if click.ref else None),
        lambda found: here(cards.listing(found, click.page)),
    )


on_click(EffectAction.CLEAR, lambda click: (effects.clear(interactions.chosen(click.interaction)), receipts.card))
on_click(EffectAction.CLEAR_ALL, lambda click: (effects.clear_all(value_of(click.ref)), receipts.card))
on_click(EffectAction.CLEAR_MINORS, lambda click: (effects.clear_minors(click.ref), receipts.card))
on_click(EffectAction.PAGE, _effects_page)
on_click(EffectAction.FILL_IN, lambda click: (effects.to_fill_in(click.ref), cards.fill_in))
on_submit(EffectAction.FILL_IN, lambda click, form: (effects.fill_in(click.ref, form["details"]), receipts.card))
