"""Plots being proposed, started, fed and ruled on."""

from bot.cogs.plots import PlotAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import (
    Button,
    CustomId,
    Style,
    Tone,
    text,
)
from bot.ui.text import esc, small
from engine.records import events
from engine.records.rows import PlotState
from engine.rules.plots import FOLLOWER_LIMIT, PLOT_BONUS

_HOW_TO_PAY = small(f"`/plot add` pays in. Each session one player leads; the others can add {FOLLOWER_LIMIT} each.")
_RULINGS = {PlotState.DELAYED: "delays", PlotState.VETOED: "vetoes"}


def proposal_buttons(plot_id: str) -> list[Button]:
    return [
        Button("Price it", CustomId(PlotAction.PRICE, plot_id), Style.MAIN),
        Button("Veto", CustomId(PlotAction.VETO, plot_id)),
    ]


def _about(plot: events.Progress, headline: str, tone: Tone, details: list[str], balances: list[str]) -> EventText:
    return EventText("🧩", headline, None, [display.progress(plot)] if plot.price else [], details, balances, tone)


@event_text.register
def _started(event: events.PlotStarted, receipt: AnyReceipt) -> EventText:
    name = esc(event.plot.name)
    if event.plot_id and event.plot.state is PlotState.PROPOSED:
        headline = f"{esc(receipt.name(receipt.action.seat_id))} proposes a Plot: {name}"
        if receipt.ruled_on:
            return EventText("🧩", headline, details=[small("The GM has ruled on it.")], tone=Tone.STORY)
        details, buttons = [small("The GM names its price.")], proposal_buttons(event.plot_id)
        return EventText("🧩", headline, details=details, tone=Tone.STORY, buttons=buttons)
    if receipt.action.secret:
        details = [small("`/plot add` adds Twists of your own, and `/plot manage` reveals it.")]
        return _about(event.plot, f"A hidden Plot: {name}", Tone.STORY, details, [])
    return _about(event.plot, f"A new Plot: {name}", Tone.STORY, [_HOW_TO_PAY], [])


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


def _ruling(event: events.PlotManaged) -> str:
    now, was, name = event.plot, event.was, esc(event.plot.name)
    if was is None:
        return f"reveals a Plot: {name}" if event.revealed else f"rules on {name}"
    price = f"prices {name} at {now.price}" if not was.price else f"reprices {name} from {was.price} to {now.price}"
    # A Plot that takes Twists again says so only if it had been delayed: otherwise the new price is the ruling.
    resumed = was.state is PlotState.DELAYED
    if now.state == was.state or not (resumed or now.state in _RULINGS):
        return price
    verb = _RULINGS.get(now.state, "resumes")
    return f"{verb} {name}" if now.price == was.price else f"{price}, and {verb} it"


@event_text.register
def _managed(event: events.PlotManaged, receipt: AnyReceipt) -> EventText:
    details = ["What was paid in this session comes back."] if event.refunds else []
    if event.plot.state is PlotState.OPEN and (event.revealed or (event.was and not event.was.price)):
        details = [_HOW_TO_PAY]
    refunds = [display.named_purse(balance) for balance in event.refunds]
    return _about(event.plot, f"The GM {_ruling(event)}", Tone.STORY, details, refunds)
