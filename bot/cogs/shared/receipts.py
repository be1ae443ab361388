"""The receipt for an action, and its entry in the log."""

from dataclasses import replace

from bot.cogs.shared import SharedAction
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.cogs.shared.live import draw
from bot.ui import Button, Card, CustomId, esc, small, text
from bot.ui.custom_ids import actions
from engine.play.receipt import Receipt
from engine.records.events import ChannelLinked, Event, PlotStarted, Saved, ThemeUsed, Undo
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


def _open_to_overrule(event: Event) -> str | None:
    """The id of the Trivial Theme Effect that the event made, if it made one."""
    if isinstance(event, ThemeUsed | Saved) and event.level and not event.level.lasts:
        return event.effect_id
    return None


def overrule_button(event: Event) -> list[Button]:
    """Themes and cutscenes both show it. Its action is found by name, because shared code imports no feature."""
    effect_id = _open_to_overrule(event)
    return [Button("Overrule", CustomId(actions()["overrule"], effect_id))] if effect_id else []


def headline(wording: EventText) -> str:
    return f"{wording.icon} **{wording.headline}**"


def acted_by(receipt: AnyReceipt) -> str:
    action = receipt.action
    return esc(receipt.name(action.seat_id)) + (
        f" for {esc(receipt.name(action.for_seat_id))}" if action.for_seat_id else ""
    )


def subject(receipt: AnyReceipt) -> Subject:
    """A receipt is also redrawn when its Effect is overruled, or its proposal is answered."""
    event = receipt.event
    proposal = event.plot_id if isinstance(event, PlotStarted) and event.plot.state is PlotState.PROPOSED else None
    return Subject(Shown.RECEIPT, receipt.action.id, watch=_open_to_overrule(event) or proposal or "")


def card(receipt: AnyReceipt, *more: str) -> Card:
    """The balance comes last, so that the eye always finds it in the same place."""
    wording = event_text(receipt.event, receipt)
    if receipt.undone:
        return Card([f"{wording.icon} ~~{wording.headline}~~ (undone)"], private=receipt.action.secret)
    if receipt.overruled:
        return Card([f"{wording.icon} ~~{wording.headline}~~ (overruled)"], shows=subject(receipt))
    by = small(f"By {acted_by(receipt)}") if receipt.action.for_seat_id else ""
    balances = text.fit(wording.balances, text.ROOM - 1_000)
    body = text.lines(headline(wording), text.quote(wording.quote), wording.story, wording.details, more, by)
    lines = [*text.fit(body, text.ROOM - text.size(balances)), *balances]
    controls = [[*wording.buttons, *undo_button(receipt)]]
    return Card(lines, wording.tone, controls, receipt.action.secret, picture=receipt.portrait, shows=subject(receipt))


draw.register(Receipt, card)


def late(receipt: AnyReceipt) -> Card:
    lost = card(receipt)
    return replace(
        lost,
        shows=subject(receipt),
        text=[small("This is recorded, but its receipt may not have reached you:"), *lost.text],
    )


def summary(receipt: AnyReceipt) -> list[str]:
    """A line or two by which to name an action."""
    wording = event_text(receipt.event, receipt)
    return text.lines(headline(wording), text.quote(wording.quote))
