"""How receipts and the log tell of changes to the cast."""

from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, text
from engine.records import events


@event_text.register
def _cast_changed(event: events.CastChanged, receipt: AnyReceipt) -> EventText:
    counts = [f"{text.count(n, 'NPC')} {done}" for n, done in ((event.added, "added"), (event.updated, "updated")) if n]
    return EventText("🎭", ", ".join(counts), story=[text.names(event.first, total=event.added + event.updated)])


@event_text.register
def _npc_deleted(event: events.NpcDeleted, receipt: AnyReceipt) -> EventText:
    return EventText("🎭", f"{esc(event.who)} is deleted from the cast")


@event_text.register
def _npc_revealed(event: events.NpcRevealed, receipt: AnyReceipt) -> EventText:
    return EventText("🎭", f"{esc(event.who)} is revealed", tone=Tone.STORY)


@event_text.register
def _npc_introduced(event: events.NpcIntroduced, receipt: AnyReceipt) -> EventText:
    return EventText("🎭", f"{esc(event.who)} appears", tone=Tone.STORY)
