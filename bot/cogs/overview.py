"""Looking at the game's state and history, and taking an action back."""

from discord import app_commands
from discord.ext import commands

from bot.answer import answer
from bot.cards import history as log_cards
from bot.cards import status as status_cards
from bot.cards.undo import taken_back
from bot.cogs.options import Anyone, options
from bot.interactions import Interaction
from engine.play import effects, history, status, undo


class Overview(commands.Cog):
    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Show the whole table at a glance."""
        await answer(interaction, status.status(), status_cards.status)

    @app_commands.command()
    @options(character="Only this character's.")
    async def effects(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """List open Effects, and clear those that are over."""
        await answer(interaction, effects.listing(character), status_cards.effects)

    @app_commands.command()
    @options(character="Only what concerns this character.", session="Only this session, by its number.")
    async def log(self, interaction: Interaction, character: Anyone | None = None, session: int | None = None) -> None:
        """See who did what, and where the Twists went."""
        await answer(interaction, history.page(character, session), log_cards.log)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last action of this scene or, for the GM, the game's last action."""
        await answer(interaction, undo.undo(), taken_back)
