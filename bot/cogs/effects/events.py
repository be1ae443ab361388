"""Effects granted, described and cleared."""

from bot.cogs.effects import EffectAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, CustomId, Tone, esc, small, text
from engine.records import events


@event_text.register
def _added(event: events.EffectAdded, receipt: AnyReceipt) -> EventText:
    effect = event.effect
    holders = (
        text.names([effect.on, *event.also_on], 120)
        if len(event.also_on) < 6
        else f"{len(event.also_on) + 1} characters"
    )
    headline = f"{holders} {'each have' if event.also_on else 'has'} a {display.effect_name(effect.level, effect.kind)}"
    over = "" if effect.level.lasts else "over at once"
    immune = f"🛡️ Left out, with Plot Immunity: {text.names(event.immune[:12], 60)}." if event.immune else ""
    details = [small("From the GM", "no Twists move", over)]
    return EventText(display.SIGNS[effect.kind], headline, effect.description, [immune], details, tone=Tone.STORY)


@event_text.register
def _changed(event: events.EffectChanged, receipt: AnyReceipt) -> EventText:
    before, after = event.before, event.after
    change = "is reworded" if before.level is after.level else f"is now {after.level.title()}"
    headline = f"{esc(after.on or 'The world')}'s {display.effect_name(before.level, before.kind)} {change}"
    origin = "" if after.description else small(esc(display.effect_words(after)))
    return EventText(display.SIGNS[after.kind], headline, after.description, [origin], tone=Tone.STORY)


@event_text.register
def _filled_in(event: events.FilledIn, receipt: AnyReceipt) -> EventText:
    effect = event.effect
    headline = f"{esc(effect.on)}'s {display.effect_name(effect.level, effect.kind)}, filled in"
    return EventText("✍️", headline, event.details, details=[small(esc(display.effect_words(effect)))], tone=Tone.STORY)


@event_text.register
def _cleared(event: events.EffectsCleared, receipt: AnyReceipt) -> EventText:
    return EventText(
        "🧹",
        f"{text.count(len(event.effects), 'Effect')} cleared",
        story=[display.effect(note, 120) for note in event.effects],
    )


def clear_minors(receipt: AnyReceipt) -> Button:
    return Button("Clear Minors", CustomId(EffectAction.CLEAR_MINORS, receipt.action.id))
