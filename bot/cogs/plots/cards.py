"""The list of Plots, and the forms for ties and a price."""

from dataclasses import replace

from bot.cogs.plots import PlotAction
from bot.cogs.shared import display
from bot.cogs.shared.display import theme_options
from bot.cogs.shared.live import draw
from bot.runtime.errors import cause, explain
from bot.ui import (
    Button,
    Card,
    CustomId,
    Form,
    Option,
    SelectField,
    Style,
    TextField,
    Tone,
)
from bot.ui.cards import menus, options_of
from bot.ui.text import dots, esc
from engine.play import limits
from engine.play.board.live_cards import PlotList
from engine.play.plots.funding import PlotView, Untied
from engine.play.shared import naming
from engine.play.twists.hands import Hand
from engine.records import events
from engine.records.rows import PlotState
from engine.records.subjects import Shown, Subject


def ties_form(hand: Hand, custom_id: CustomId) -> Form:
    sheet = hand.character.sheet
    values = options_of(naming.rating_choices(sheet.core_values)) or [Option("none", "No Core Values on this sheet")]
    return Form(
        "What ties you to the Plot?",
        custom_id,
        [SelectField("theme", "Theme", theme_options(sheet)), SelectField("core_value", "Core Value", values)],
    )


def price_form(plot: events.Progress, custom_id: CustomId) -> Form:
    price = TextField("price", "Price, in Twists", len(str(limits.PLOT_PRICE)))
    return Form("Price a Plot", custom_id, [f"🧩 **{esc(plot.name)}**", price])


def _plot(view: PlotView) -> str:
    lead = f"led by {esc(view.lead, 32)}" if view.lead else ""
    return f"**{esc(view.progress.name, 100)}**\n{dots(display.progress(view.progress), lead, 'hidden' * view.hidden)}"


def list_card(found: list[PlotView]) -> Card:
    lines = [_plot(view) for view in found] or ["None is open. `/plot start` proposes or starts one."]
    proposals = [
        Option(view.id, view.progress.name.text) for view in found if view.progress.state is PlotState.PROPOSED
    ]
    return Card(["### 🧩 Plots", *lines], Tone.STORY, menus("GM: price a Plot", CustomId(PlotAction.PRICE), proposals))


@draw.register
def _live_list(view: PlotList) -> Card:
    known = [plot for plot in view.plots if not plot.hidden]
    return replace(list_card(known), shows=Subject(Shown.PLOTS, view.channel))


def listed(found: list[PlotView], channel: str) -> list[Card]:
    hidden = [view for view in found if view.hidden]
    return [draw(PlotList(found, channel)), *([replace(list_card(hidden), private=True)] if hidden else [])]


@explain.register
def _untied(refusal: Untied, custom_id: CustomId | None) -> list[Card]:
    ties = CustomId(PlotAction.TIES, refusal.plot_id, refusal.character_id, str(refusal.amount))
    return [replace(cause(refusal), controls=[[Button("Choose them", ties, Style.MAIN)]])]
