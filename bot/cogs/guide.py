"""Help, the rules, and privacy. These work anywhere."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.answer import answer, tell
from bot.cards import game, guide
from bot.cogs.options import anywhere, options
from bot.interactions import Interaction
from engine.play import privacy, status


class Guide(commands.Cog):
    @app_commands.command()
    @anywhere
    @options(topic="What to read about.")
    async def help(
        self, interaction: Interaction, topic: Literal["twists", "conflicts", "gm", "sheets"] | None = None
    ) -> None:
        """Find out what you can do from here."""
        await answer(interaction, status.standing(), lambda standing: guide.guide(standing, topic))

    @app_commands.command()
    @anywhere
    @options(topic="A rule, or a word from one.")
    async def rules(self, interaction: Interaction, topic: app_commands.Range[str, 1, 100]) -> None:
        """Look up a rule of the game, and how the bot reads it."""
        await tell(interaction, lambda: guide.rules(topic))

    @rules.autocomplete("topic")
    async def topics(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=one.label, value=one.value) for one in guide.topics_about(typed)[:25]]

    @app_commands.command()
    @anywhere
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, and download or erase it."""
        await answer(interaction, privacy.holdings(), game.privacy)
