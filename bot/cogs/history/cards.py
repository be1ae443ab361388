"""The log's pages, and what an undo says."""

import re
from itertools import groupby

from bot.cogs.history import HistoryAction
from bot.cogs.shared import call_up_button, display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.runtime.errors import explain
from bot.ui import Button, Card, CustomId, esc, note, small, text
from engine.play.history.choosing import SomeoneElses
from engine.play.history.log_pages import LogPage
from engine.play.history.undo import Blocked, CannotUndo, TakenBack
from engine.records import events
from engine.records.subjects import Shown, Subject

# On a page button, ahead of the session's number and the search.
NEWER, OLDER = "N", "O"
_NOT_FOUND = "No entry has all of that. Try fewer words, or just the first four letters of one."


def entry(receipt: AnyReceipt) -> str:
    wording, action = event_text(receipt.event, receipt), receipt.action
    head = f"{wording.icon} ~~{wording.headline}~~ (undone)" if receipt.undone else receipts.headline(wording)
    whose = action.for_seat_id or action.seat_id
    moves = [
        f"{'' if move.seat_id == whose else esc(receipt.name(move.seat_id), 32) + ' '}"
        f"{move.before} → {display.of_ten(move.after)}"
        for move in action.moves[:12]
    ]
    audience = "only you see this" if action.private else "GM only" if action.secret else ""
    footer = small(receipts.acted_by(receipt), *moves, audience)
    return "\n".join(text.lines(head, text.quote(wording.quote), text.fit(text.lines(wording.story), 600), footer))


def _when(receipt: AnyReceipt) -> str:
    action = receipt.action
    when = f"Session {action.session}, scene {action.scene}" if action.session else "Between sessions"
    return f"__{when}__ · {action.at.day} {action.at:%b %Y}"


def log(page: LogPage, *, newer: bool = False) -> Card:
    """Long entries make a shorter page. It keeps those nearest to the page that the reader came from."""
    nearest_first = page.entries[::-1] if newer else page.entries
    entries = text.pages([entry(receipt) for receipt in nearest_first], text.ROOM - 500)[0]
    shown, left_out = nearest_first[: len(entries)], len(entries) < len(nearest_first)
    if newer:
        entries, shown = entries[::-1], shown[::-1]

    def turn(label: str, direction: str, edge: AnyReceipt) -> Button:
        filters = page.character_id or "", f"{direction}{page.session or ''} {page.search}".strip()
        return Button(label, CustomId(HistoryAction.LOG_PAGE, edge.action.id, *filters))

    buttons = [turn("Newer", NEWER, shown[0])] if shown and (page.newer or (newer and left_out)) else []
    if shown and (page.older or (left_out and not newer)):
        buttons.append(turn("Older", OLDER, shown[-1]))
    lines = [f"### 📜 Log: “{esc(page.search)}”" if page.search else "### 📜 Log"]
    if not shown:
        lines.append(_NOT_FOUND if page.search else "Nothing here yet.")
    for when, run in groupby(zip(shown, entries, strict=False), key=lambda pair: _when(pair[0])):
        lines += [when, *(f"{line}\n" for _, line in run)]
    return Card(lines, controls=[buttons], private=True)


@event_text.register
def _undone(event: events.Undone, receipt: AnyReceipt) -> EventText:
    what = text.dots(re.sub("(?<=.)(?=[A-Z])", " ", event.kind).capitalize(), text.names(event.concerns[:4]))
    return EventText(
        "↩️", f"{esc(receipt.name(receipt.action.seat_id))} undoes an action", story=[what], bookkeeping=True
    )


def taken_back(result: TakenBack) -> Card:
    receipt, original = result.receipt, event_text(result.original.event, result.original)
    balances = [
        f"{esc(receipt.name(move.seat_id))}: {display.pips(move.after, move.bound)} · was {move.before}"
        for move in result.moves
    ]
    lines = text.lines(
        f"↩️ **Undone** by {esc(receipt.name(receipt.action.seat_id))}",
        f"{original.icon} ~~{original.headline}~~",
        # A note is nothing but its words, so taking it back doesn't repeat them.
        "" if isinstance(result.original.event, events.Noted) else text.quote(original.quote),
        # In the past tense, since this receipt outlasts the offer and the peril.
        "That reopened the offer." if result.offer_id else "",
        "That put them back in peril." if result.cutscene_id else "",
        balances,
    )
    reopened = {
        Shown.CONFLICT: result.conflict and result.conflict.id,
        Shown.OFFER: result.offer_id,
        Shown.CUTSCENE: result.cutscene_id,
    }
    buttons = [call_up_button(Subject(kind, ref)) for kind, ref in reopened.items() if ref]
    return Card(lines, controls=[buttons], private=receipt.action.secret, shows=receipts.subject(receipt))


@explain.register
def _cannot_undo(refusal: CannotUndo, custom_id: CustomId | None) -> list[Card]:
    lines = ["🚫 **This can't be undone:**", receipts.summary(refusal.wanted)[0], str(refusal)]
    if isinstance(refusal, Blocked):
        lines += receipts.summary(refusal.later) if refusal.later else ["Something that the GM did."]
    return [note(*lines)]


@explain.register
def _someone_elses(refusal: SomeoneElses, custom_id: CustomId | None) -> list[Card]:
    before = refusal.before
    whose = f"Before it came this, by {esc(before.name(before.action.seat_id))}:"
    return [
        Card([f"🚫 {refusal}", whose, *receipts.summary(before)], controls=[receipts.undo_button(before)], private=True)
    ]
