"""`/plot`"""

from discord import app_commands
from discord.ext import commands

from bot.answer import answer
from bot.cards import receipts, status
from bot.cogs.options import CoreValue, Mine, OneOf, PlotName, ThemeName, Title, options
from bot.interactions import Interaction
from engine.play import limits, plots
from engine.play.plots import Decision

Amount = app_commands.Range[int, 1, limits.PLOT_PRICE]
DecisionOption = app_commands.Transform[Decision, OneOf(Decision)]


class Plots(commands.GroupCog, name="plot", description="Twists pooled across sessions for a large-scale Effect."):
    @app_commands.command()
    @options(name="What the Plot will bring about.", price="How many Twists it takes.")
    async def start(self, interaction: Interaction, name: Title, price: Amount) -> None:
        """GM: start a Plot and name its price."""
        await answer(interaction, plots.start(name, price), receipts.receipt)

    @app_commands.command()
    @options(
        amount="How many Twists. 1 unless you say; more makes you this session's lead.",
        theme="The Theme that ties you to it. Players must give one.",
        core_value="The Core Value that ties you to it. Players must give one.",
    )
    async def add(
        self,
        interaction: Interaction,
        plot: PlotName,
        amount: Amount = 1,
        theme: ThemeName | None = None,
        core_value: CoreValue | None = None,
        character: Mine | None = None,
    ) -> None:
        """Put Twists into a Plot. The GM's own cost nobody."""
        await answer(interaction, plots.add(plot, amount, theme, core_value, character), receipts.receipt)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Show the Plots and how far along they are."""
        await answer(interaction, plots.listing(), status.plots)

    @app_commands.command()
    @options(action="What to do. A veto refunds what players paid this session.", price="Its new price.")
    async def manage(
        self, interaction: Interaction, plot: PlotName, action: DecisionOption, price: Amount | None = None
    ) -> None:
        """GM: delay, resume, veto or reprice a Plot."""
        await answer(interaction, plots.manage(plot, action, price), receipts.receipt)
