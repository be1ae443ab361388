"""`/plot`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.plots import cards
from bot.cogs.shared import receipts
from bot.cogs.shared.options import CoreValue, Mine, OneOf, Suggested, ThemeName, Title, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import limits, plots
from engine.play.plots import Decision

Amount = app_commands.Range[int, 1, limits.PLOT_PRICE]
PlotName = app_commands.Transform[str, Suggested(plots.plot_names)]
DecisionOption = app_commands.Transform[Decision, OneOf(Decision)]


class Plots(commands.GroupCog, name="plot", description="Twists pooled across sessions for a large-scale Effect."):
    @app_commands.command()
    @described(
        name="What the Plot will bring about.",
        price="For the GM: how many Twists it takes.",
        hidden="For the GM: keep it from the players until you reveal it.",
    )
    async def start(
        self, interaction: Interaction, name: Title, price: Amount | None = None, hidden: bool = False
    ) -> None:
        """Propose a Plot for the GM to price or, as the GM, start one."""
        await answer(interaction, plots.start(name, price, hidden), receipts.card)

    @app_commands.command()
    @described(
        amount="How many Twists. 1 unless you say; more makes you this session's lead.",
        theme="The Theme that ties you to it. Asked once, and then remembered.",
        core_value="The Core Value that ties you to it. Asked once, and then remembered.",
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
        await answer(interaction, plots.add(plot, amount, theme, core_value, character), receipts.card)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Show the Plots and how far along they are."""
        await answer(interaction, plots.listing(), lambda found: cards.listed(found, str(interaction.channel_id)))

    @app_commands.command()
    @described(
        action="What to do. A veto refunds what players paid this session.",
        price="Its new price.",
        name="Its new name.",
    )
    async def manage(
        self,
        interaction: Interaction,
        plot: PlotName,
        action: DecisionOption,
        price: Amount | None = None,
        name: Title | None = None,
    ) -> None:
        """GM: price, rename, delay, resume, veto or reveal a Plot."""
        await answer(interaction, plots.manage(plot, action, price, name), receipts.card)
