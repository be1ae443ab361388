"""What receipts and the log say when a scene opens, or when players or a scene move."""

from bot.cogs.effects.events import clear_minors
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, small, text
from engine.records import events


def _titled(event: events.SceneOpened | events.SceneJoined | events.SceneRehomed) -> str:
    return f"{event.number}: {esc(event.title)}" if event.title else str(event.number)


def _switched(event: events.SceneOpened | events.SceneJoined) -> str:
    return f"Now being played: {text.names(event.switched, 40)}" if event.switched else ""


@event_text.register
def _opened(event: events.SceneOpened, receipt: AnyReceipt) -> EventText:
    # An earlier release could open a scene with nobody in it.
    empty = event.apart and not event.group
    if empty:
        company = "Nobody is in it."
    elif event.apart:
        company = f"With {text.names(event.group, 40)}"
    else:
        company = "The party is together again." if event.group else ""
    return EventText(
        icon="🎬",
        headline=f"Scene {_titled(event)}",
        story=text.lines(company),
        details=text.lines(_switched(event), "" if empty else small("The free Trivial Effect is back.")),
        tone=Tone.STORY,
        buttons=[] if empty else [clear_minors(receipt)],
        bookkeeping=True,
    )


@event_text.register
def _joined(event: events.SceneJoined, receipt: AnyReceipt) -> EventText:
    go = "goes" if len(event.group) == 1 else "go"
    used = f"{text.names(event.used, 40)} used its free Effect already." if event.used else ""
    return EventText(
        icon="🎬",
        headline=f"{text.names(event.group, 40)} {go} to scene {_titled(event)}",
        details=text.lines(_switched(event), small(used)),
        tone=Tone.STORY,
    )


@event_text.register
def _rehomed(event: events.SceneRehomed, receipt: AnyReceipt) -> EventText:
    story = [f"Now played in <#{event.channel_id}>"]
    return EventText(icon="🎬", headline=f"Scene {_titled(event)}", story=story, tone=Tone.STORY, bookkeeping=True)
