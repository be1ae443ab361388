"""Conflicts, as the log tells them. At the table they have their own card."""

from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, small
from engine.records import events
from engine.records.conflicts import Intent
from engine.records.events import Step
from engine.rules import Outcome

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
    Step.TEAM: "{} leads their side as one team",
    Step.SPLIT: "{}'s team splits up",
    Step.HELPS: "{} only helps",
    Step.COUNTED: "The GM rules on which Effects count",
    Step.APPROACHES: "The GM chooses approaches",
    Step.CANCELLED: "A conflict is cancelled",
}


def consequence(dealt: events.Consequence, most: int = 120) -> str:
    by, on, level = esc(dealt.by, most), esc(dealt.on, most), dealt.level.title()
    deed = (
        f"▲ {by} takes a **{level}** Advantage over {on}"
        if dealt.intent is Intent.ADVANTAGE
        else f"▼ {on} suffers **{level}** from {by}"
    )
    through = f", via {esc(dealt.profession, most)}" if dealt.profession else ""
    return f"{deed}{through}{f': {esc(dealt.description, 400)}' if dealt.description else ''}"


@event_text.register
def _opened(event: events.ConflictOpened, receipt: AnyReceipt) -> EventText:
    details = [small("`/status` calls up its card.")]
    return EventText(
        "⚔️", f"Conflict: {display.sides(event.sides)}", details=details, tone=Tone.CONFLICT, bookkeeping=True
    )


@event_text.register
def _step(event: events.ConflictStep, receipt: AnyReceipt) -> EventText:
    headline = _STEPS[event.step].format(esc(event.who))
    return EventText("⚔️", headline, tone=Tone.CONFLICT, bookkeeping=True)


@event_text.register
def _resolved(event: events.ConflictResolved, receipt: AnyReceipt) -> EventText:
    verdict = display.verdict(Outcome[event.verdict.name], event.winner) if event.verdict else "resolved"
    story = [consequence(dealt) for dealt in sorted(event.consequences, key=lambda dealt: -dealt.level.price)]
    return EventText("⚔️", f"{display.sides(event.sides)} · {verdict}", event.narration, story, tone=Tone.CONFLICT)


@event_text.register
def _described(event: events.Described, receipt: AnyReceipt) -> EventText:
    story = [consequence(dealt) for dealt in event.consequences]
    return EventText("✍️", "A conflict's Effects are described", story=story, tone=Tone.CONFLICT)


@event_text.register
def _read(event: events.TargetRead, receipt: AnyReceipt) -> EventText:
    return EventText("👁️", f"{esc(event.who)} reads {esc(event.target)}")
