"""What an undo says, and why one is refused."""

from bot.cogs.history.cards import struck
from bot.cogs.shared import call_up_button, display, receipts
from bot.cogs.shared.event_text import event_text
from bot.runtime.errors import explain
from bot.ui import Card, CustomId, esc, note, text
from engine.play.history.choosing import SomeoneElses
from engine.play.history.undo import Blocked, CannotUndo, TakenBack
from engine.records.events import Noted
from engine.records.subjects import Shown, Subject

# Enough of an action's words to recognise it by.
_QUOTED = 80


def taken_back(result: TakenBack) -> Card:
    receipt, original = result.receipt, event_text(result.original.event, result.original)
    # A note is nothing but its words, so taking it back doesn't repeat them.
    quote = None if isinstance(result.original.event, Noted) else original.quote
    lines = text.lines(
        f"↩️ **Undone** by {esc(receipt.name(receipt.action.seat_id))}",
        struck(original),
        f"> {esc(quote, _QUOTED)}" if quote else "",
        # In the past tense, since this receipt outlasts the offer and the peril.
        "That reopened the offer." if result.offer_id else "",
        "That put them back in peril." if result.cutscene_id else "",
        _balances(result),
    )
    reopened = {
        Shown.CONFLICT: result.conflict and result.conflict.id,
        Shown.OFFER: result.offer_id,
        Shown.CUTSCENE: result.cutscene_id,
    }
    buttons = [call_up_button(Subject(kind, ref)) for kind, ref in reopened.items() if ref]
    return Card(text.fit(lines), controls=[buttons], private=receipt.action.secret, shows=receipts.subject(receipt))


def _balances(result: TakenBack) -> list[str]:
    """Pips and a name don't fit on one row of a phone, so several players get only their numbers."""
    named = [(esc(result.receipt.name(move.seat_id), 40), move) for move in result.moves]
    if len(named) != 1:
        return [f"{name} **{display.of_ten(move.after)}**" for name, move in named]
    name, move = named[0]
    return [f"{name} now has", display.pips(move.after, move.bound)]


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
    lines = [f"🚫 {refusal}", whose, *receipts.summary(before)]
    return [Card(lines, controls=[receipts.undo_button(before)], private=True)]
