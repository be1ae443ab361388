"""The receipt for an action, and its entry in the log."""

from dataclasses import replace

from bot.cogs.shared import SharedAction
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.cogs.shared.live import draw
from bot.ui import Button, Card, CustomId, dots, esc, small, text
from engine.play.receipt import Receipt
from engine.records.base import Who, Words
from engine.records.events import ChannelLinked, PlotStarted, ThemeUsed, Undo
from engine.records.rows import PlotState
from engine.records.subjects import Shown, Subject


def undo_button(receipt: AnyReceipt) -> list[Button]:
    # From a channel just unlinked, a press could no longer find the game.
    stranded = isinstance(receipt.event, ChannelLinked) and not receipt.event.linked
    return (
        [Button("Undo", CustomId(SharedAction.UNDO, receipt.action.id))]
        if receipt.action.undo is Undo.POSSIBLE and not stranded
        else []
    )


def headline(wording: EventText) -> str:
    return f"{wording.icon} **{wording.headline}**"


def acted_by(receipt: AnyReceipt) -> str:
    action = receipt.action
    return esc(receipt.name(action.seat_id)) + (
        f" for {esc(receipt.name(action.for_seat_id))}" if action.for_seat_id else ""
    )


def subject(receipt: AnyReceipt) -> Subject:
    event, watch = receipt.event, ""
    if isinstance(event, ThemeUsed) and not event.level.lasts:
        watch = event.effect_id
    elif isinstance(event, PlotStarted) and event.plot.state is PlotState.PROPOSED:
        watch = event.plot_id or ""
    return Subject(Shown.RECEIPT, receipt.action.id, watch)


def card(receipt: AnyReceipt, *more: str) -> Card:
    """The balance comes last, so that the eye always finds it in the same place."""
    wording = event_text(receipt.event, receipt)
    if receipt.undone:
        return Card([f"{wording.icon} ~~{wording.headline}~~ (undone)"], private=receipt.action.secret)
    if receipt.overruled:
        return Card([f"{wording.icon} ~~{wording.headline}~~ (overruled)"], shows=subject(receipt))
    details = text.lines(wording.details)
    if receipt.action.for_seat_id:
        # In the small print that is there already, if any is.
        by, small_print = f"By {acted_by(receipt)}", details and details[0].startswith("-# ")
        details = [dots(details[0], by), *details[1:]] if small_print else [*details, small(by)]
    balances = text.fit(wording.balances, text.ROOM - 1_000)
    body = text.lines(headline(wording), text.quote(wording.quote), wording.story, details, more)
    lines = [*text.fit(body, text.ROOM - text.size(balances)), *balances]
    controls = [[*wording.buttons, *undo_button(receipt)]]
    return Card(lines, wording.tone, controls, receipt.action.secret, picture=receipt.portrait, shows=subject(receipt))


draw.register(Receipt, card)


def late(receipt: AnyReceipt) -> Card:
    lost = card(receipt)
    return replace(lost, text=[small("This is recorded, but its receipt may not have reached you:"), *lost.text])


def summary(receipt: AnyReceipt) -> list[str]:
    """An action in a line or two, to name it."""
    wording = event_text(receipt.event, receipt)
    return text.lines(headline(wording), text.quote(wording.quote))


def immunity_warnings(warnings: list[tuple[Who, Words]]) -> list[str]:
    found = [f"⚠️ {esc(who)} has Plot Immunity to “{esc(hazard)}”." for who, hazard in warnings]
    return [*found, "If this is the same hazard, press **Undo**."] if found else []
