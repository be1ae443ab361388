"""`/status` and `/twists`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.board import cards, me
from bot.cogs.shared.options import Mine, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import board
from engine.play.board.views import MOST_PLAYERS


class Board(commands.Cog):
    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Post a live board of the whole table here."""
        await answer(interaction, board.here(MOST_PLAYERS), cards.card)

    @app_commands.command()
    @described(character="Whose, if not your active character's. The GM can name anyone.")
    async def twists(self, interaction: Interaction, character: Mine | None = None) -> None:
        """See what waits for you, and your Twists, Reserve and Effects, in private."""
        await answer(interaction, board.me(character), lambda found: me.card(found, character or ""))
