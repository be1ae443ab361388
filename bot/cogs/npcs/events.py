"""Changes to the cast."""

from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, text
from engine.records import events


@event_text.register
def _cast_changed(event: events.CastChanged, receipt: AnyReceipt) -> EventText:
    counts = [f"{text.count(n, 'NPC')} {done}" for n, done in ((event.added, "added"), (event.updated, "updated")) if n]
    more = event.added + event.updated - len(event.first)
    return EventText("🎭", ", ".join(counts), story=[text.names([*event.first, *([f"{more} more"] if more else [])])])


@event_text.register
def _npc_deleted(event: events.NpcDeleted, receipt: AnyReceipt) -> EventText:
    return EventText("🎭", f"{esc(event.who)} is deleted from the cast")


@event_text.register
def _npc_revealed(event: events.NpcRevealed, receipt: AnyReceipt) -> EventText:
    return EventText("🎭", f"{esc(event.who)} is revealed", tone=Tone.STORY)
