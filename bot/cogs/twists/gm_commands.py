"""`/gm twists`, `/gm reserve` and `/gm bad-luck`"""

from typing import Any

from bot.cogs.shared import options, receipts
from bot.cogs.shared.options import gm
from bot.cogs.shared.questions import may_ask
from bot.cogs.twists import cards as twist_cards
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from bot.runtime.routing import Route
from engine.play.twists import complications, gifts
from engine.rules import Level

_AMOUNT = "How many to give, or below 0 to take."


@may_ask("/gm bad-luck")
def _bad_luck(character: str, level: Level, description: str, core_value: str | None) -> Route[Any]:
    return complications.offer_bad_luck(character, level, description, core_value), twist_cards.offer


@gm.command()
@options.described(character=options.WHOM, amount=_AMOUNT)
async def twists(
    interaction: Interaction, character: options.Players, amount: int, reason: options.Phrase | None = None
) -> None:
    """GM: give or take Twists."""
    await answer(interaction, gifts.give_twists(character, amount, reason), receipts.card)


@gm.command()
@options.described(character=options.WHOM, amount=_AMOUNT)
async def reserve(
    interaction: Interaction, character: options.Several, amount: int, reason: options.Phrase | None = None
) -> None:
    """GM: give or take Reserve."""
    await answer(interaction, gifts.give_reserve(character, amount, reason), receipts.card)


@gm.command(name="bad-luck")
@options.described(character="Who is offered it.", level="How bad it is.", description="What goes wrong.")
async def bad_luck(
    interaction: Interaction,
    character: options.Player,
    level: options.LevelOption,
    description: options.Description,
    core_value: options.CoreValue | None = None,
) -> None:
    """GM: offer a player a Complication in return for Twists."""
    await answer(interaction, *_bad_luck(character, level, description, core_value))
