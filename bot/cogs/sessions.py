"""`/session` and `/scene`"""

from discord import app_commands
from discord.ext import commands

from bot.answer import answer
from bot.cards import recap as recap_cards
from bot.cards import receipts
from bot.cogs.options import Title, options
from bot.interactions import Interaction
from engine.play import recap, sessions


class Sessions(commands.Cog):
    session = app_commands.Group(name="session", description="Start, end and retell sessions.")

    @session.command()
    @options(title="What to call it.")
    async def start(self, interaction: Interaction, title: Title | None = None) -> None:
        """GM: deal Twists, refill Reserve and open scene 1."""
        await answer(interaction, sessions.start(title), receipts.receipt)

    @session.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the session and post its recap."""
        await answer(interaction, sessions.end(), recap_cards.ended)

    @session.command()
    @options(number="Which session, if not the latest.")
    async def recap(self, interaction: Interaction, number: int | None = None) -> None:
        """Retell a session, scene by scene."""
        await answer(interaction, recap.recap(number), recap_cards.recap)

    @app_commands.command()
    @options(title="What to call it.")
    async def scene(self, interaction: Interaction, title: Title | None = None) -> None:
        """GM: open the next scene, which brings back everyone's free Effect."""
        await answer(interaction, sessions.next_scene(title), receipts.receipt)
