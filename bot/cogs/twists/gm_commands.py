"""`/gm twists`, `/gm reserve` and `/gm bad-luck`"""

from bot.cogs.shared import options, receipts
from bot.cogs.shared.options import gm
from bot.cogs.twists import cards
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play.twists import complications, gifts

_AMOUNT = "How many to give, or below 0 to take."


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
    await answer(interaction, complications.offer_bad_luck(character, level, description, core_value), cards.offer)
