"""The receipt for an action, and its entry in the log."""

from dataclasses import replace

from bot.cogs.history import HistoryAction
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, Card, CustomId, Place, esc, small, text
from engine.records.base import Who, Words
from engine.records.events import ChannelLinked, Undo


def undo_button(receipt: AnyReceipt) -> list[Button]:
    # From a channel just unlinked, a press could no longer find the game.
    stranded = isinstance(receipt.event, ChannelLinked) and not receipt.event.linked
    return (
        [Button("Undo", CustomId(HistoryAction.UNDO, receipt.action.id))]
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


def card(receipt: AnyReceipt, *more: str) -> Card:
    """The balance comes last, so that the eye always finds it in the same place."""
    wording = event_text(receipt.event, receipt)
    stand_in = small(f"By {acted_by(receipt)}") if receipt.action.for_seat_id else ""
    balances = text.fit(wording.balances, text.ROOM - 1_000)
    body = text.lines(headline(wording), text.quote(wording.quote), wording.story, wording.details, more, stand_in)
    lines = [*text.fit(body, text.ROOM - text.size(balances)), *balances]
    return Card(lines, wording.tone, [[*wording.buttons, *undo_button(receipt)]], private=receipt.action.secret)


def in_place(receipt: AnyReceipt) -> Card:
    return replace(card(receipt), place=Place.HOME)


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
