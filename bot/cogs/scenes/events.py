"""A scene opening, and players moving between scenes."""

from bot.cogs.effects.events import clear_minors
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, text
from engine.records import events


def _titled(event: events.SceneOpened | events.SceneJoined) -> str:
    return f"{event.number}: {esc(event.title)}" if event.title else str(event.number)


@event_text.register
def _opened(event: events.SceneOpened, receipt: AnyReceipt) -> EventText:
    detail = "Everyone's free Trivial Effect is back."
    if event.apart and event.group:
        detail = f"With {text.names(event.group, 40)}, whose free Trivial Effect is back."
    elif event.apart:
        detail = "Nobody is in it: they are all in other scenes. `/scene who:party` brings them together."
    elif event.group:
        detail = f"The party is together again. {detail}"
    buttons = [clear_minors(receipt)] if event.group or not event.apart else []
    return EventText(
        "🎬", f"Scene {_titled(event)}", details=[detail], tone=Tone.STORY, buttons=buttons, bookkeeping=True
    )


@event_text.register
def _joined(event: events.SceneJoined, receipt: AnyReceipt) -> EventText:
    headline = f"{text.names(event.group, 40)} {'goes' if len(event.group) == 1 else 'go'} to scene {_titled(event)}"
    details = [f"{text.names(event.used, 40)} used its free Effect already."] if event.used else []
    return EventText("🎬", headline, details=details, tone=Tone.STORY)
