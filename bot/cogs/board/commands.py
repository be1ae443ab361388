"""`/status` and `/twists`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.board import cards
from bot.cogs.shared.options import Mine, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import status


class Board(commands.Cog):
    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Show the whole table at a glance."""
        await answer(interaction, status.status(), cards.status)

    @app_commands.command()
    @described(character="Whose, if not your active character's. The GM can name anyone.")
    async def twists(self, interaction: Interaction, character: Mine | None = None) -> None:
        """See your Twists, Reserve and Effects, in private."""
        await answer(interaction, status.my_hand(character), cards.my_hand)
