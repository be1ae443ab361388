"""`/log` and `/undo`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.history import cards as cards_cards
from bot.cogs.history.cards import taken_back
from bot.cogs.shared.options import Anyone, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import history, undo


class History(commands.Cog):
    @app_commands.command()
    @described(character="Only what concerns this character.", session="Only this session, by its number.")
    async def log(self, interaction: Interaction, character: Anyone | None = None, session: int | None = None) -> None:
        """See who did what, and where the Twists went."""
        await answer(interaction, history.page(character, session), cards_cards.log)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last action of this scene or, for the GM, the game's last action."""
        await answer(interaction, undo.undo(), taken_back)
