"""How a cutscene's events read in receipts and in the log."""

from bot.cogs.cutscenes import BY_IMMUNITY, CutsceneAction
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, CustomId, Style, Tone, esc, small, text
from engine.records import events


def immune_line(event: events.Event) -> str:
    immune = event.immune if isinstance(event, events.CutsceneOpened) else ()
    return f"🛡️ Safe by Plot Immunity: {text.names(immune, 60, first=12)}" if immune else ""


def cutscene_buttons(cutscene_id: str, character_id: str = "") -> list[Button]:
    """With no character, they are for whoever presses."""
    return [
        Button("Save", CustomId(CutsceneAction.SAVE, cutscene_id, character_id), Style.MAIN),
        Button("Immunity", CustomId(CutsceneAction.SAVE, cutscene_id, character_id, BY_IMMUNITY)),
        Button("Accept fate", CustomId(CutsceneAction.FATE, cutscene_id, character_id), Style.DANGER),
    ]


@event_text.register
def _cutscene(event: events.CutsceneOpened, receipt: AnyReceipt) -> EventText:
    story = [
        f"In peril: {text.names(event.in_peril)}",
        f"It takes a {event.level.title()} Effect to get out.",
        immune_line(event),
    ]
    buttons = cutscene_buttons(event.cutscene_id)
    return EventText("💀", "Instant death cutscene", event.hazard, story, tone=Tone.CONFLICT, buttons=buttons)


def _means(event: events.Saved) -> list[str]:
    through = esc(event.through or "", 200)
    if event.twists is None:
        return [small(f"Already immune to {through}" if event.immunity else f"Advantage used: {through}")]
    return display.spent_through(f"Plot Immunity through {through}" if event.immunity else through, event.twists)


@event_text.register
def _saved(event: events.Saved, receipt: AnyReceipt) -> EventText:
    deed = f"{esc(event.who)} escapes" if event.by == event.who else f"{esc(event.by)} saves {esc(event.who)} from"
    return EventText(
        icon="🛡️" if event.immunity else "✨",
        headline=f"{deed} “{esc(event.hazard)}”",
        quote=event.description,
        details=_means(event),
        balances=[display.purse(event.twists)] if event.twists else [],
        tone=Tone.SPEND,
        buttons=receipts.overrule_button(event),
    )


@event_text.register
def _fate(event: events.FateAccepted, receipt: AnyReceipt) -> EventText:
    story = ["A Critical Complication"]
    details = [small("If this is the end: `/character retire`")]
    return EventText("💀", f"{esc(event.who)} accepts their fate", event.hazard, story, details, tone=Tone.CONFLICT)
