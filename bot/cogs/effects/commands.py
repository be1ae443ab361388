"""`/effects`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.effects import cards
from bot.cogs.shared.options import Anyone, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import effects


class Effects(commands.Cog):
    @app_commands.command()
    @described(character="Only this character's.")
    async def effects(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """List open Effects, to heal, worsen, reword or clear them."""
        await answer(interaction, effects.listing(character, 0), cards.listing)
