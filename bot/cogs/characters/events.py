"""Characters joining, changing and leaving."""

from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, small
from engine.records import events


@event_text.register
def _character_created(event: events.CharacterCreated, receipt: AnyReceipt) -> EventText:
    balances = [] if event.dealt is None else [display.pips(event.dealt)]
    return EventText("🪪", f"{esc(event.who)} joins the story", balances=balances, tone=Tone.STORY)


@event_text.register
def _sheet_edited(event: events.SheetEdited, receipt: AnyReceipt) -> EventText:
    story = [
        *(f"{esc(score.name)} {score.change.before} → **{score.change.after}**" for score in event.rescored),
        *(f"− ~~{esc(line)}~~" for line in event.removed),
        *(f"＋ {esc(line)}" for line in event.added),
    ]
    return EventText("🪪", f"{esc(event.who)}'s sheet changes", story=story, bookkeeping=True)


@event_text.register
def _switched(event: events.CharacterSwitched, receipt: AnyReceipt) -> EventText:
    player = receipt.name(receipt.action.for_seat_id or receipt.action.seat_id)
    return EventText("🪪", f"{esc(player)} now plays {esc(event.who)}", details=[small("Twists stay with the player.")])


@event_text.register
def _retired(event: events.CharacterRetired, receipt: AnyReceipt) -> EventText:
    successor = f"{esc(event.successor)} is now the active character." if event.successor else ""
    details = [successor, small("Entering a sheet with this name brings them back.")]
    return EventText("🪪", f"{esc(event.who)} retires", details=details, tone=Tone.STORY)
