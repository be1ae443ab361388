"""Plots being proposed, started, fed, ruled on and concluded."""

from dataclasses import replace

from bot.cogs.plots import PlotAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, CustomId, Style, Tone, esc, small, text
from engine.records import events
from engine.records.rows import PlotState
from engine.rules.plots import PLOT_BONUS

_HOW_TO_PAY = small("`/plot add` pays in.")
_RULINGS = {PlotState.DELAYED: "delays", PlotState.VETOED: "vetoes"}


def proposal_buttons(plot_id: str) -> list[Button]:
    return [
        Button("Price it", CustomId(PlotAction.PRICE, plot_id), Style.MAIN),
        Button("Veto", CustomId(PlotAction.VETO, plot_id)),
    ]


def outcome_button(plot_id: str) -> Button:
    return Button("What it bought", CustomId(PlotAction.OUTCOME, plot_id), Style.MAIN)


def _about(plot: events.Progress, headline: str, tone: Tone, details: list[str], balances: list[str]) -> EventText:
    untold = plot.state is PlotState.COMPLETE and not plot.outcome
    return EventText(
        icon="🧩",
        headline=headline,
        quote=plot.outcome,
        story=[display.progress(plot)] if plot.price else [],
        details=details,
        balances=balances,
        tone=tone,
        buttons=[outcome_button(plot.id)] if untold and plot.id else [],
    )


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
        details = [small("`/plot manage` reveals it.")]
        return _about(event.plot, f"A hidden Plot: {name}", Tone.STORY, details, [])
    return _about(event.plot, f"A new Plot: {name}", Tone.STORY, [_HOW_TO_PAY], [])


@event_text.register
def _fed(event: events.PlotFed, receipt: AnyReceipt) -> EventText:
    payer = event.payer
    giver = esc(payer.who) if payer else "The GM"
    headline = f"{giver} puts {text.count(event.amount, 'Twist')} into {esc(event.plot.name)}"
    details = [*(small(esc(tie)) for tie in event.ties), small(f"{giver} leads it this session." if event.lead else "")]
    return _about(event.plot, headline, Tone.SPEND, details, [display.purse(payer.change)] if payer else [])


@event_text.register
def _bonus(event: events.PlotBonus, receipt: AnyReceipt) -> EventText:
    headline = f"Plot bonus: {PLOT_BONUS} Twist to {esc(event.balance.who)}, and {PLOT_BONUS} to {esc(event.plot.name)}"
    wording = _about(event.plot, headline, Tone.GAIN, [], [display.purse(event.balance.change)])
    return replace(wording, shortfall=display.shortfall([event.balance]))


def _ruling(event: events.PlotManaged) -> str:
    """Each thing that changed. The first names the Plot, and the others call it "it"."""
    now, was = event.plot, event.was
    if was is None:
        return f"reveals a Plot: {esc(now.name)}" if event.revealed else f"rules on {esc(now.name)}"
    changes = []
    if now.price != was.price:
        changes.append(
            ("reprices", f" from {was.price} to {now.price}") if was.price else ("prices", f" at {now.price}")
        )
    if now.state != was.state and (now.state in _RULINGS or was.state is PlotState.DELAYED):
        changes.append((_RULINGS.get(now.state, "resumes"), ""))
    if now.name.text != was.name.text:
        changes.append(("renames", f" to {esc(now.name)}"))
    # Only an imported log can hold a ruling that changed nothing.
    (verb, rest), *others = changes or [("rules on", "")]
    return ", and ".join([f"{verb} {esc(was.name)}{rest}", *(f"{verb} it{rest}" for verb, rest in others)])


@event_text.register
def _managed(event: events.PlotManaged, receipt: AnyReceipt) -> EventText:
    details = ["This session's Twists come back."] if event.refunds else []
    if event.plot.state is PlotState.OPEN and (event.revealed or (event.was and not event.was.price)):
        details = [_HOW_TO_PAY]
    refunds = display.purses(event.refunds)
    if event.was and event.was.state is PlotState.COMPLETE and event.plot.state is PlotState.OPEN:
        details = ["It is no longer complete."]
    return _about(event.plot, f"The GM {_ruling(event)}", Tone.STORY, details, refunds)


@event_text.register
def _concluded(event: events.PlotConcluded, receipt: AnyReceipt) -> EventText:
    plot, effect = event.plot, event.effect
    if effect and str(effect.description) == str(plot.outcome):
        effect = replace(effect, description=None)
    return EventText(
        icon="🧩",
        headline=f"The Plot “{esc(plot.name)}” pays off",
        quote=plot.outcome,
        story=[display.effect(effect)] if effect else [],
        details=[small("Only GMs see this.")] if receipt.action.secret else [],
        tone=Tone.STORY,
    )
