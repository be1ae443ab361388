"""`/plot`: its commands, cards and log lines."""

from dataclasses import replace
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.cogs.shared.live import draw
from bot.cogs.shared.options import CoreValue, Mine, OneOf, PlotName, ThemeName, Title, described
from bot.cogs.twists.forms import theme_options
from bot.runtime.errors import cause, explain
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, Button, Card, ComponentAction, CustomId, Form, Option, SelectField, Style, Tone, text
from bot.ui.cards import options_of
from bot.ui.text import dots, esc, small
from engine.play import limits, plots, status
from engine.play.live import PlotList
from engine.play.plots import Decision, PlotView, Untied
from engine.play.shared import naming
from engine.play.shared.naming import value_of
from engine.play.status import Hand
from engine.records import events
from engine.records.subjects import Shown, Subject
from engine.rules.plots import FOLLOWER_LIMIT, PLOT_BONUS


class PlotAction(ComponentAction):
    BONUS = "bonus"
    TIES = "ties"


def ties_form(hand: Hand, custom_id: CustomId) -> Form:
    sheet = hand.character.sheet
    values = options_of(naming.rating_choices(sheet.core_values)) or [Option("none", "No Core Values on this sheet")]
    return Form(
        "What ties you to the Plot?",
        custom_id,
        [SelectField("theme", "Theme", theme_options(sheet)), SelectField("core_value", "Core Value", values)],
    )


def _plot(view: PlotView) -> str:
    lead = f"led by {esc(view.lead, 32)}" if view.lead else ""
    return f"**{esc(view.progress.name, 100)}**\n{dots(display.progress(view.progress), lead)}"


def list_card(found: list[PlotView]) -> Card:
    lines = [_plot(view) for view in found] or ["None yet. The GM starts one with `/plot start`."]
    return Card(["### 🧩 Plots", *lines], Tone.STORY)


@draw.register
def _live_list(view: PlotList) -> Card:
    return replace(list_card(view.plots), shows=Subject(Shown.PLOTS, view.channel))


@explain.register
def _untied(refusal: Untied, custom_id: CustomId | None) -> list[Card]:
    ties = CustomId(PlotAction.TIES, refusal.plot_id, refusal.character_id, str(refusal.amount))
    return [replace(cause(refusal), controls=[[Button("Choose them", ties, Style.MAIN)]])]


Amount = app_commands.Range[int, 1, limits.PLOT_PRICE]
DecisionOption = app_commands.Transform[Decision, OneOf(Decision)]


class Plots(commands.GroupCog, name="plot", description="Twists pooled across sessions for a large-scale Effect."):
    @app_commands.command()
    @described(name="What the Plot will bring about.", price="How many Twists it takes.")
    async def start(self, interaction: Interaction, name: Title, price: Amount) -> None:
        """GM: start a Plot and name its price."""
        await answer(interaction, plots.start(name, price), receipts.card)

    @app_commands.command()
    @described(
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
        await answer(interaction, plots.add(plot, amount, theme, core_value, character), receipts.card)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Show the Plots and how far along they are."""
        await answer(interaction, plots.listing(), lambda found: draw(PlotList(found, str(interaction.channel_id))))

    @app_commands.command()
    @described(action="What to do. A veto refunds what players paid this session.", price="Its new price.")
    async def manage(
        self, interaction: Interaction, plot: PlotName, action: DecisionOption, price: Amount | None = None
    ) -> None:
        """GM: delay, resume, veto or reprice a Plot."""
        await answer(interaction, plots.manage(plot, action, price), receipts.card)


def _add_to_plot(click: Click, form: Answers) -> Route[Any]:
    return (
        plots.add(value_of(click.ref), int(click.detail), form["theme"], form["core_value"], value_of(click.who)),
        receipts.card,
    )


on_click(PlotAction.BONUS, lambda click: (plots.bonus(click.ref, click.who), receipts.card))
on_click(PlotAction.TIES, lambda click: (status.to_spend(value_of(click.who)), lambda hand: ties_form(hand, click)))
on_submit(PlotAction.TIES, _add_to_plot)


def _about(plot: events.Progress, headline: str, tone: Tone, details: list[str], balances: list[str]) -> EventText:
    return EventText("🧩", headline, None, [display.progress(plot)], details, balances, tone)


@event_text.register
def _started(event: events.PlotStarted, receipt: AnyReceipt) -> EventText:
    details = [small(f"`/plot add` pays in. Each session one player leads; the others can add {FOLLOWER_LIMIT} each.")]
    return _about(event.plot, f"A new Plot: {esc(event.plot.name)}", Tone.STORY, details, [])


@event_text.register
def _fed(event: events.PlotFed, receipt: AnyReceipt) -> EventText:
    payer = event.payer
    giver = esc(payer.who) if payer else "The GM"
    headline = f"{giver} puts {text.count(event.amount, 'Twist')} into {esc(event.plot.name)}"
    details = [small(*map(esc, event.ties), "leads it this session" if event.lead else "")]
    return _about(event.plot, headline, Tone.SPEND, details, [display.purse(payer.change)] if payer else [])


@event_text.register
def _bonus(event: events.PlotBonus, receipt: AnyReceipt) -> EventText:
    headline = f"Plot bonus: {PLOT_BONUS} Twist to {esc(event.balance.who)}, and {PLOT_BONUS} to {esc(event.plot.name)}"
    return _about(event.plot, headline, Tone.GAIN, [], [display.purse(event.balance.change)])


@event_text.register
def _managed(event: events.PlotManaged, receipt: AnyReceipt) -> EventText:
    details = ["What was paid in this session comes back."] if event.refunds else []
    refunds = [display.named_purse(balance) for balance in event.refunds]
    return _about(event.plot, f"The GM rules on {esc(event.plot.name)}", Tone.STORY, details, refunds)
