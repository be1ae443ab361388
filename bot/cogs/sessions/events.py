"""Sessions beginning and ending."""

from bot.cogs.effects.events import clear_minors
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, dots, esc
from engine.records import events


@event_text.register
def _session_started(event: events.SessionStarted, receipt: AnyReceipt) -> EventText:
    headline = f"Session {event.number}: {esc(event.title)}" if event.title else f"Session {event.number} begins"
    details = ["Reserve is full, and everyone has a free Trivial Effect this scene."]
    if not event.dealt:
        details = ["Nobody has a character yet. Players are dealt their Twists when they `/character create`."]
    balances = [
        dots(f"{display.pips(balance.change.after)} {esc(balance.who, 60)}", display.bound_twists(balance.change.bound))
        for balance in event.dealt
    ]
    return EventText("🎬", headline, details=details, balances=balances, tone=Tone.STORY, bookkeeping=True)


@event_text.register
def _session_ended(event: events.SessionEnded, receipt: AnyReceipt) -> EventText:
    details = ["`/session recap` retells it."]
    return EventText(
        "🎬", f"Session {event.number} ends", details=details, buttons=[clear_minors(receipt)], bookkeeping=True
    )
