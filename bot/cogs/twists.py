"""What players do with Twists and Reserve."""

from discord import app_commands
from discord.ext import commands

from bot.answer import answer
from bot.cards import receipts, status
from bot.cogs.options import (
    Complication,
    CoreValue,
    Description,
    Focus,
    KindOption,
    Known,
    LevelOption,
    Mine,
    Phrase,
    ThemeName,
    Title,
    options,
)
from bot.interactions import Interaction
from engine.play import complications, gifts, immunities, themes
from engine.play.status import my_hand
from engine.rules import Kind, Level


class Twists(commands.Cog):
    @app_commands.command()
    @options(character="Whose, if not your active character's. The GM can name anyone.")
    async def twists(self, interaction: Interaction, character: Mine | None = None) -> None:
        """See your Twists, Reserve and Effects, in private."""
        await answer(interaction, my_hand(character), status.my_hand)

    @app_commands.command()
    @options(
        theme="Which of your Themes.",
        description="What happens.",
        level="Its price in Twists. Trivial unless you say, and one of those a scene is free.",
        kind="An Advantage unless you say.",
        target="Who gets it. Otherwise you get an Advantage, and the world a Complication.",
    )
    async def theme(
        self,
        interaction: Interaction,
        theme: ThemeName,
        description: Description,
        level: LevelOption | None = None,
        kind: KindOption | None = None,
        target: Known | None = None,
        counters: Complication | None = None,
        character: Mine | None = None,
    ) -> None:
        """Spend Twists to make something happen through one of your Themes."""
        use_case = themes.use_theme(
            theme, description, level or Level.TRIVIAL, kind or Kind.ADVANTAGE, target, counters, character
        )
        await answer(interaction, use_case, receipts.receipt)

    @app_commands.command(name="take-complication")
    @options(level="How bad it is. You gain this, less your Tech.", description="What goes wrong for your character.")
    async def take_complication(
        self,
        interaction: Interaction,
        level: LevelOption,
        description: Description,
        core_value: CoreValue | None = None,
        character: Mine | None = None,
    ) -> None:
        """Earn Twists by making trouble for your own character."""
        await answer(interaction, complications.take(level, description, core_value, character), receipts.receipt)

    @app_commands.command(name="plot-immunity")
    @options(hazard="What can't touch you.", through="A Theme, Capability or Profession of yours.")
    async def plot_immunity(
        self,
        interaction: Interaction,
        hazard: Title,
        through: Focus,
        counters: Complication | None = None,
        character: Mine | None = None,
    ) -> None:
        """Spend 5 Twists to be safe from one hazard for the rest of the session."""
        await answer(interaction, immunities.plot_immunity(hazard, through, counters, character), receipts.receipt)

    @app_commands.command()
    @options(reason="What it is for.")
    async def reserve(self, interaction: Interaction, reason: Phrase, character: Mine | None = None) -> None:
        """Spend a point of Reserve."""
        await answer(interaction, gifts.spend_reserve(reason, character), receipts.receipt)
