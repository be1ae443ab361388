"""`/effects` and `/gm effect`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.effects import cards
from bot.cogs.shared import options, receipts
from bot.cogs.shared.options import Anyone, described, gm
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import effects


class Effects(commands.Cog):
    @app_commands.command()
    @described(character="Only this character's.")
    async def effects(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """List open Effects, to heal, worsen, reword or clear them."""
        await answer(interaction, effects.listing(character, 0), cards.listing)


@gm.command()
@options.described(character=options.WHOM, level="How big it is.", kind="Good or bad.", description="What it is.")
async def effect(
    interaction: Interaction,
    character: options.Several,
    level: options.LevelOption,
    kind: options.KindOption,
    description: options.Description,
) -> None:
    """GM: put an Effect on anyone. It pays no Twists."""
    await answer(interaction, effects.add(character, level, kind, description), receipts.card)
