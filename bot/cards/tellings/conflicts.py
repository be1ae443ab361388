"""Conflicts, as the log tells them. At the table they have their own card."""

from bot.cards import text
from bot.cards.model import Tone
from bot.cards.tellings.base import Telling, Told, tell
from bot.cards.text import esc, small
from engine.records import events
from engine.records.conflicts import Intent
from engine.records.events import Step

_STEPS = {
    Step.JOINED: "{} joins a conflict",
    Step.ADDED: "The GM adds {} to a conflict",
    Step.APPROACH: "{} chooses an approach",
    Step.GOAL: "{} states a goal",
    Step.ESCALATED: "{} escalates",
    Step.DECLARED: "{} declares",
    Step.AGREED: "{} agrees to the stakes",
    Step.MODIFIED: "The GM sets modifiers for {}",
    Step.REOPENED: "The GM reopens {}'s approach",
    Step.LEFT: "The GM takes {} out of a conflict",
    Step.CLASH: "The GM calls clashing goals",
    Step.SCALE: "The GM rules on how parallel a conflict is",
    Step.CANCELLED: "A conflict is cancelled",
}


def consequence(one: events.Consequence, most: int = 120) -> str:
    by, on, level = esc(one.by, most), esc(one.on, most), one.level.title()
    deed = (
        f"▲ {by} takes a **{level}** Advantage over {on}"
        if one.intent is Intent.ADVANTAGE
        else f"▼ {on} suffers **{level}** from {by}"
    )
    through = f", via {esc(one.profession, most)}" if one.profession else ""
    return f"{deed}{through}{f': {esc(one.description, 400)}' if one.description else ''}"


@tell.register
def _opened(event: events.ConflictOpened, told: Told) -> Telling:
    details = [small("`/status` calls up its card.")]
    return Telling("⚔️", f"Conflict: {text.sides(event.sides)}", details=details, tone=Tone.CONFLICT, bookkeeping=True)


@tell.register
def _step(event: events.ConflictStep, told: Told) -> Telling:
    headline = _STEPS[event.step].format(esc(event.who))
    return Telling("⚔️", headline, tone=Tone.CONFLICT, bookkeeping=True)


@tell.register
def _resolved(event: events.ConflictResolved, told: Told) -> Telling:
    verdict = text.verdict(event.verdict, event.winner) or "resolved"
    story = [consequence(one) for one in sorted(event.consequences, key=lambda one: -one.level.price)]
    return Telling("⚔️", f"{text.sides(event.sides)} · {verdict}", event.narration, story, tone=Tone.CONFLICT)


@tell.register
def _described(event: events.Described, told: Told) -> Telling:
    story = [consequence(one) for one in event.consequences]
    return Telling("✍️", "A conflict's Effects are described", story=story, tone=Tone.CONFLICT)


@tell.register
def _read(event: events.TargetRead, told: Told) -> Telling:
    return Telling("👁️", f"{esc(event.who)} reads {esc(event.target)}")
