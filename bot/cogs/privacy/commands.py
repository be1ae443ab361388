"""`/privacy`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.privacy.cards import overview
from bot.cogs.shared.options import anywhere
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import privacy


class Privacy(commands.Cog):
    @app_commands.command()
    @anywhere
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, and download or erase it."""
        await answer(interaction, privacy.overview(), overview)
