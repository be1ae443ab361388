"""Effects granted, described and cleared."""

from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, small, text
from engine.records import events


@event_text.register
def _added(event: events.EffectAdded, receipt: AnyReceipt) -> EventText:
    effect = event.effect
    headline = f"{esc(effect.on)} has a {display.effect_name(effect.level, effect.kind)}"
    over = "" if effect.level.lasts else "over at once"
    details = [small("From the GM", "no Twists move", over)]
    return EventText(display.SIGNS[effect.kind], headline, effect.description, details=details, tone=Tone.STORY)


@event_text.register
def _filled_in(event: events.FilledIn, receipt: AnyReceipt) -> EventText:
    effect = event.effect
    headline = f"{esc(effect.on)}'s {display.effect_name(effect.level, effect.kind)}, filled in"
    return EventText("✍️", headline, event.details, details=[small(esc(effect.description or ""))], tone=Tone.STORY)


@event_text.register
def _cleared(event: events.EffectsCleared, receipt: AnyReceipt) -> EventText:
    return EventText(
        "🧹",
        f"{text.count(len(event.effects), 'Effect')} cleared",
        story=[display.effect(note, 120) for note in event.effects],
    )
