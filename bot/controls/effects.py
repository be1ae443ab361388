"""Clearing Effects."""

from bot import interactions
from bot.answer import answer
from bot.cards import receipts
from bot.cards.presses import Do, Press
from bot.controls.routing import pressed
from bot.interactions import Interaction
from engine.play import effects
from engine.play.naming import value_of


@pressed(Do.CLEAR)
async def clear(interaction: Interaction, press: Press) -> None:
    await answer(interaction, effects.clear(interactions.chosen(interaction)), receipts.receipt)


@pressed(Do.CLEAR_ALL)
async def clear_all(interaction: Interaction, press: Press) -> None:
    await answer(interaction, effects.clear_all(value_of(press.ref)), receipts.receipt)


@pressed(Do.CLEAR_MINORS)
async def clear_minors(interaction: Interaction, press: Press) -> None:
    await answer(interaction, effects.clear_minors(press.ref), receipts.receipt)
