"""`/help` and `/rules`, which work anywhere: in a server, in a DM, or installed for one user."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.cogs.help import guide, rulebook
from bot.cogs.shared.options import anywhere, described
from bot.runtime.interactions import Interaction
from bot.runtime.invite import missing_access
from bot.runtime.respond import answer, tell
from engine.play.help.standing import standing


class Help(commands.Cog):
    @app_commands.command()
    @anywhere
    @described(topic="What to read about.")
    async def help(
        self, interaction: Interaction, topic: Literal["twists", "conflicts", "gm", "sheets"] | None = None
    ) -> None:
        """Find out what you can do from here."""
        warning = missing_access(interaction)
        if topic:
            await tell(interaction, lambda: guide.page(topic, warning))
        else:
            await answer(interaction, standing(), lambda found: guide.next_steps(found, warning))

    @app_commands.command()
    @anywhere
    @described(topic="A rule, or a word from one. Leave it out to choose from them all.")
    async def rules(self, interaction: Interaction, topic: app_commands.Range[str, 1, 100] | None = None) -> None:
        """Look up a rule of the game, and how the bot reads it."""
        await tell(interaction, lambda: rulebook.look_up(topic))

    @rules.autocomplete("topic")
    async def topics(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=title, value=title) for title in rulebook.suggestions(typed)]
