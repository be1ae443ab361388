"""How receipts and the log tell of a character joining, changing or leaving."""

from bot.cogs.characters import CharacterAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, CustomId, Tone, esc, small
from engine.records import events
from engine.records.base import Who


def _sheet_button(who: Who) -> Button:
    return Button("Sheet", CustomId(CharacterAction.SHEET, who.id or ""))


@event_text.register
def _character_created(event: events.CharacterCreated, receipt: AnyReceipt) -> EventText:
    balances = [] if event.dealt is None else [display.pips(event.dealt, event.bound)]
    buttons = [_sheet_button(event.who)]
    return EventText("🪪", f"{esc(event.who)} joins the story", balances=balances, tone=Tone.STORY, buttons=buttons)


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
def _given(event: events.CharacterGiven, receipt: AnyReceipt) -> EventText:
    giver, receiver = esc(receipt.name(event.from_seat_id)), esc(receipt.name(event.to_seat_id))
    details = [
        f"{giver} now plays {esc(event.successor)}." if event.successor else "",
        "" if event.active else f"{receiver} can play them with `/character switch`.",
        small("Twists stay with each player."),
    ]
    balances = [] if event.dealt is None else [display.pips(event.dealt, event.bound)]
    return EventText(
        "🪪", f"{esc(event.who)} passes to {receiver}", details=details, balances=balances, tone=Tone.STORY
    )


@event_text.register
def _offered(event: events.CharacterOffered, receipt: AnyReceipt) -> EventText:
    headline = f"{esc(event.who)} is {'offered' if event.offered else 'no longer offered'} as a ready-made character"
    buttons = [Button("Pick a ready-made", CustomId(CharacterAction.PICK))] if event.offered else []
    return EventText("🪪", headline, buttons=buttons, bookkeeping=True)


@event_text.register
def _retired(event: events.CharacterRetired, receipt: AnyReceipt) -> EventText:
    successor = f"{esc(event.successor)} is now the active character." if event.successor else ""
    details = [successor, small("Entering a sheet with this name brings them back.")]
    return EventText("🪪", f"{esc(event.who)} retires", details=details, tone=Tone.STORY)
