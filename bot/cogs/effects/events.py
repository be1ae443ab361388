"""The words for Effects that the GM gives, reveals, changes or clears, on receipts and in the log."""

from bot.cogs.effects import EffectAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, CustomId, Tone, esc, small, text
from engine.records import events

# How many characters a receipt names, and how many Effects it spells out, before "and 3 more".
_NAMED, _LISTED = 4, 25


def _whose(effect: events.EffectNote) -> str:
    return f"{esc(effect.on or 'The world')}'s {display.effect_name(effect.level, effect.kind)}"


def _listed(effects: tuple[events.EffectNote, ...]) -> list[str]:
    lines = [display.effect_in_brief(note) for note in effects[:_LISTED]]
    return text.fit(lines, text.ROOM - 400, total=len(effects))


@event_text.register
def _added(event: events.EffectAdded, receipt: AnyReceipt) -> EventText:
    effect = event.effect
    holders = text.names([effect.on or "The world", *event.also_on], first=_NAMED)
    verb = "each have" if event.also_on else "has"
    immune = f"🛡️ Left out, with Plot Immunity: {text.names(event.immune, 60, first=_NAMED)}." if event.immune else ""
    secrecy = "🔒 Secret until you reveal it" if event.secret else "🔒 Secret while the NPC is hidden"
    return EventText(
        icon=display.SIGNS[effect.kind],
        headline=f"{holders} {verb} a {display.effect_name(effect.level, effect.kind)}",
        quote=effect.description,
        story=text.lines(immune),
        details=text.lines(
            small(secrecy if receipt.action.secret else ""), small("" if effect.level.lasts else "Over at once")
        ),
        tone=Tone.STORY,
        buttons=[Button("Reveal", CustomId(EffectAction.REVEAL_GIVEN, receipt.action.id))] if event.secret else [],
    )


@event_text.register
def _revealed(event: events.EffectsRevealed, receipt: AnyReceipt) -> EventText:
    first, *others = event.effects
    if others:
        return EventText(
            "👁️", f"{len(event.effects)} Effects are revealed", story=_listed(event.effects), tone=Tone.STORY
        )
    return EventText("👁️", f"{_whose(first)} is revealed", first.description, tone=Tone.STORY)


@event_text.register
def _changed(event: events.EffectChanged, receipt: AnyReceipt) -> EventText:
    before, after = event.before, event.after
    change = "is reworded" if before.level is after.level else f"is now {after.level.title()}"
    return EventText(
        icon=display.SIGNS[after.kind],
        headline=f"{_whose(before)} {change}",
        quote=after.description,
        story=[] if after.description else [small(esc(display.effect_words(after)))],
        tone=Tone.STORY,
    )


@event_text.register
def _filled_in(event: events.FilledIn, receipt: AnyReceipt) -> EventText:
    return EventText(
        icon="✍️",
        headline=f"{_whose(event.effect)}, {'filled in' if event.details else 'details removed'}",
        quote=event.details,
        details=[small(esc(display.effect_words(event.effect), 120))],
        tone=Tone.STORY,
    )


@event_text.register
def _cleared(event: events.EffectsCleared, receipt: AnyReceipt) -> EventText:
    return EventText("🧹", f"{text.count(len(event.effects), 'Effect')} cleared", story=_listed(event.effects))


def clear_minors(receipt: AnyReceipt) -> Button:
    return Button("Clear Minors", CustomId(EffectAction.CLEAR_MINORS, receipt.action.id))
