"""What players do with Twists and Reserve."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.shared import options, receipts
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play.twists import complications, gifts, immunities, themes
from engine.rules import PLOT_IMMUNITY_COST, Kind, Level


class Twists(commands.Cog):
    @app_commands.command()
    @options.described(
        theme="Which of your Themes.",
        description="What happens.",
        level="Its price in Twists. Trivial unless you say, and one of those a scene is free.",
        kind="An Advantage unless you say.",
        target="Who gets it. Otherwise an Advantage is for you or whoever you help, and a Complication the world's.",
    )
    async def theme(
        self,
        interaction: Interaction,
        theme: options.ThemeName,
        description: options.Description,
        level: options.LevelOption | None = None,
        kind: options.KindOption | None = None,
        target: options.Known | None = None,
        counters: options.Complication | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Spend Twists to make something happen through one of your Themes."""
        level, kind = level or Level.TRIVIAL, kind or Kind.ADVANTAGE
        await answer(
            interaction, themes.use_theme(theme, description, level, kind, target, counters, character), receipts.card
        )

    @app_commands.command(name="take-complication")
    @options.described(
        level="How bad it is. You gain this, less your Tech.", description="What goes wrong for your character."
    )
    async def take_complication(
        self,
        interaction: Interaction,
        level: options.LevelOption,
        description: options.Description,
        core_value: options.CoreValue | None = None,
        character: options.Mine | None = None,
    ) -> None:
        """Earn Twists by making trouble for your own character."""
        await answer(interaction, complications.take(level, description, core_value, character), receipts.card)

    @app_commands.command(
        name="plot-immunity",
        description=f"Spend {PLOT_IMMUNITY_COST} Twists to be safe from one hazard for the rest of the session.",
    )
    @options.described(hazard="What can't touch you.", through="A Theme, Capability or Profession of yours.")
    async def plot_immunity(
        self,
        interaction: Interaction,
        hazard: options.Title,
        through: options.Focus,
        counters: options.Complication | None = None,
        character: options.Mine | None = None,
    ) -> None:
        await answer(interaction, immunities.plot_immunity(hazard, through, counters, character), receipts.card)

    @app_commands.command()
    @options.described(reason="What it is for.", profession="The Profession in use, if you have Bonus Reserve for it.")
    async def reserve(
        self,
        interaction: Interaction,
        reason: options.Phrase,
        character: options.Mine | None = None,
        profession: options.Profession | None = None,
    ) -> None:
        """Spend a point of Reserve."""
        await answer(interaction, gifts.spend_reserve(reason, character, profession), receipts.card)
