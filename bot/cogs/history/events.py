"""What receipts and the log say about notes and undoing."""

from bot.cogs.history import HistoryAction
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, CustomId, Tone, esc, small, text
from engine.records import events


def _actor(receipt: AnyReceipt) -> str:
    return esc(receipt.name(receipt.action.seat_id))


def _note(receipt: AnyReceipt) -> str:
    return "private note" if receipt.action.private else "note"


def _link_back(event: events.Noted, receipt: AnyReceipt) -> str:
    link = event.link
    if link is None:
        return ""
    whose = f"{esc(receipt.name(event.speaker_id), 40)}'s" if event.speaker_id else "the"
    return f"[from {whose} message](https://discord.com/channels/{link.guild_id}/{link.channel_id}/{link.message_id})"


@event_text.register
def _noted(event: events.Noted, receipt: AnyReceipt) -> EventText:
    if not event.has_words:
        return EventText(
            icon="📝", headline=f"{_actor(receipt)}'s {_note(receipt)} was {event.state}", bookkeeping=True
        )
    actions = {"Edit": HistoryAction.EDIT_NOTE, "Remove": HistoryAction.REMOVE_NOTE}
    if receipt.action.private:
        actions["Reveal"] = HistoryAction.REVEAL_NOTE
    makes = "reveals" if isinstance(event, events.NoteRevealed) else "makes"
    return EventText(
        icon="📝",
        headline=f"{_actor(receipt)} {makes} a {_note(receipt)}",
        quote=event.text,
        story=text.lines(_link_back(event, receipt)),
        details=[small("Edited")] if event.state is events.NoteState.EDITED else [],
        tone=Tone.STORY,
        buttons=[Button(label, CustomId(action, receipt.action.id)) for label, action in actions.items()],
    )


@event_text.register
def _edited(event: events.NoteEdited, receipt: AnyReceipt) -> EventText:
    return EventText(icon="📝", headline=f"{_actor(receipt)} edits a {_note(receipt)}", bookkeeping=True)


@event_text.register
def _removed(event: events.NoteRemoved, receipt: AnyReceipt) -> EventText:
    return EventText(icon="📝", headline=f"{_actor(receipt)} removes a {_note(receipt)}", bookkeeping=True)


@event_text.register
def _undone(event: events.Undone, receipt: AnyReceipt) -> EventText:
    story = [f"It concerned {text.names(event.concerns, 40, first=4)}."] if event.concerns else []
    return EventText(icon="↩️", headline=f"{_actor(receipt)} undoes an action", story=story, bookkeeping=True)
