"""Effects placed, described and cleared, and cutscenes."""

from bot.cards import text
from bot.cards.model import Button, Style, Tone
from bot.cards.presses import Do, Press
from bot.cards.tellings.base import Telling, Told, tell
from bot.cards.text import esc, small
from engine.records import events


@tell.register
def _added(event: events.EffectAdded, told: Told) -> Telling:
    effect = event.effect
    headline = f"{esc(effect.on)} has a {text.effect_name(effect.level, effect.kind)}"
    over = "" if effect.level.lasts else "over at once"
    return Telling(
        text.SIGNS[effect.kind],
        headline,
        effect.description,
        details=[small("From the GM", "no Twists move", over)],
        tone=Tone.STORY,
    )


@tell.register
def _filled_in(event: events.FilledIn, told: Told) -> Telling:
    effect = event.effect
    headline = f"{esc(effect.on)}'s {text.effect_name(effect.level, effect.kind)}, filled in"
    return Telling("✍️", headline, event.details, details=[small(esc(effect.description or ""))], tone=Tone.STORY)


@tell.register
def _cleared(event: events.EffectsCleared, told: Told) -> Telling:
    return Telling(
        "🧹",
        f"{text.count(len(event.effects), 'Effect')} cleared",
        story=[text.effect(one, 120) for one in event.effects],
    )


def cutscene_buttons(cutscene_id: str) -> list[Button]:
    return [
        Button("Save", Press(Do.SAVE, cutscene_id), Style.MAIN),
        Button("Accept fate", Press(Do.FATE, cutscene_id), Style.DANGER),
    ]


@tell.register
def _cutscene(event: events.CutsceneOpened, told: Told) -> Telling:
    story = [f"In peril: {text.names(event.in_peril)}. It takes a {event.level.title()} Effect to get out."]
    return Telling(
        "💀",
        "Instant death cutscene",
        event.hazard,
        story,
        tone=Tone.CONFLICT,
        buttons=cutscene_buttons(event.cutscene_id),
    )


def _price(event: events.Saved) -> str:
    return f"costs {-event.twists.amount}" if event.twists and event.twists.amount else "free"


@tell.register
def _saved(event: events.Saved, told: Told) -> Telling:
    deed = f"{esc(event.who)} escapes" if event.by == event.who else f"{esc(event.by)} saves {esc(event.who)} from"
    return Telling(
        "🛡️" if event.immunity else "✨",
        f"{deed} “{esc(event.hazard)}”",
        event.description,
        details=[small("Plot Immunity" if event.immunity else "", esc(event.through or "", 200), _price(event))],
        balances=[text.purse(event.twists)] if event.twists else [],
        tone=Tone.SPEND,
    )


@tell.register
def _fate(event: events.FateAccepted, told: Told) -> Telling:
    story = ["A Critical Complication, which pays no Twists."]
    return Telling(
        "💀",
        f"{esc(event.who)} accepts their fate",
        event.hazard,
        story,
        [small("If this is the end: `/character retire`.")],
        tone=Tone.CONFLICT,
    )
