"""How a cutscene's events read in receipts and in the log."""

from bot.cogs.cutscenes import CutsceneAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import (
    Button,
    CustomId,
    Style,
    Tone,
    text,
)
from bot.ui.text import esc, small
from engine.records import events


def immune_line(event: events.Event) -> str:
    immune = event.immune[:12] if isinstance(event, events.CutsceneOpened) else ()
    return f"🛡️ Safe by Plot Immunity: {text.names(immune, 60)}" if immune else ""


def cutscene_buttons(cutscene_id: str) -> list[Button]:
    return [
        Button("Save", CustomId(CutsceneAction.SAVE, cutscene_id), Style.MAIN),
        Button("Accept fate", CustomId(CutsceneAction.FATE, cutscene_id), Style.DANGER),
    ]


@event_text.register
def _cutscene(event: events.CutsceneOpened, receipt: AnyReceipt) -> EventText:
    story = [
        f"In peril: {text.names(event.in_peril)}. It takes a {event.level.title()} Effect to get out.",
        immune_line(event),
    ]
    buttons = cutscene_buttons(event.cutscene_id)
    return EventText("💀", "Instant death cutscene", event.hazard, story, tone=Tone.CONFLICT, buttons=buttons)


def _price(event: events.Saved) -> str:
    return f"costs {-event.twists.amount}" if event.twists and event.twists.amount else "free"


@event_text.register
def _saved(event: events.Saved, receipt: AnyReceipt) -> EventText:
    deed = f"{esc(event.who)} escapes" if event.by == event.who else f"{esc(event.by)} saves {esc(event.who)} from"
    icon, means = ("🛡️", "Plot Immunity") if event.immunity else ("✨", "")
    details = [small(means, esc(event.through or "", 200), _price(event))]
    balances = [display.purse(event.twists)] if event.twists else []
    return EventText(icon, f"{deed} “{esc(event.hazard)}”", event.description, (), details, balances, Tone.SPEND)


@event_text.register
def _fate(event: events.FateAccepted, receipt: AnyReceipt) -> EventText:
    story = ["A Critical Complication, which pays no Twists."]
    details = [small("If this is the end: `/character retire`.")]
    return EventText("💀", f"{esc(event.who)} accepts their fate", event.hazard, story, details, tone=Tone.CONFLICT)
