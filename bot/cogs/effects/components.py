"""Clearing and changing Effects, and filling them in."""

from textwrap import wrap
from typing import Any

from bot.cogs.effects import EffectAction, cards
from bot.cogs.shared import receipts
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import here
from engine.play import effects
from engine.play.shared.naming import value_of
from engine.rules import Level


def _page(click: Click) -> Route[Any]:
    return effects.listing(value_of(click.ref) if click.ref else None, click.page), lambda found: here(
        cards.listing(found)
    )


def _clear(click: Click) -> Route[Any]:
    return effects.clear([click.ref] if click.ref else click.chosen), receipts.card


def _clear_all(click: Click) -> Route[Any]:
    """The first release's buttons list no ids, and clear all."""
    return effects.clear_all(value_of(click.ref), wrap(click.detail, cards.ID_START) or [""]), receipts.card


on_click(EffectAction.CLEAR, _clear)
on_click(EffectAction.CLEAR_ALL, _clear_all)
on_click(EffectAction.CLEAR_CONFLICT, lambda click: (effects.clear_conflict(click.ref), receipts.card))
on_click(EffectAction.OPEN, lambda click: (effects.to_change(click.who), cards.single))
on_click(EffectAction.STEP, lambda click: (effects.step(click.ref, Level(click.detail)), receipts.card))
on_click(EffectAction.REWORD, lambda click: (effects.to_change(click.ref), cards.reword))
on_submit(EffectAction.REWORD, lambda click, form: (effects.reword(click.ref, form["description"]), receipts.card))
on_click(EffectAction.CLEAR_MINORS, lambda click: (effects.clear_minors(click.ref), receipts.card))
on_click(EffectAction.PAGE, _page)
on_click(EffectAction.FILL_IN, lambda click: (effects.to_fill_in(click.ref), cards.fill_in))
on_submit(EffectAction.FILL_IN, lambda click, form: (effects.fill_in(click.ref, form["details"]), receipts.card))
