"""Conflicts, as the log tells them. At the table they have their own card."""

from bot.cogs.conflicts import story
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, small, text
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
    Step.TEAM: "{} leads their side as one team",
    Step.SPLIT: "{}'s team splits up",
    Step.HELPS: "{} only helps",
    Step.COUNTED: "The GM rules on which Effects count",
    Step.APPROACHES: "The GM chooses approaches",
    Step.READY: "{} is ready",
    Step.WITHDREW: "{} leaves a conflict",
    Step.TITLED: "A conflict's title is changed",
    Step.REVEALED: "The GM shows the table a conflict",
    Step.CANCELLED: "A conflict is cancelled",
}


def consequence(dealt: events.Consequence, most: int = 120) -> str:
    by, on, level = esc(dealt.by, most), esc(dealt.on, most), dealt.level.title()
    deed = (
        f"▲ {by}: **{level} Advantage** over {on}"
        if dealt.intent is Intent.ADVANTAGE
        else f"▼ {on}: **{level} Complication** from {by}"
    )
    through = f", via {esc(dealt.profession, most)}" if dealt.profession else ""
    return f"{deed}{through}{f': {esc(dealt.description, 400)}' if dealt.description else ''}"


@event_text.register
def _opened(event: events.ConflictOpened, receipt: AnyReceipt) -> EventText:
    details = [small("`/status` calls up its card.")]
    return EventText(
        "⚔️", f"Conflict: {story.title(event.title, event.sides)}", details=details, tone=Tone.CONFLICT, bookkeeping=True
    )


@event_text.register
def _step(event: events.ConflictStep, receipt: AnyReceipt) -> EventText:
    headline = _STEPS[event.step].format(esc(event.who))
    return EventText("⚔️", headline, event.words, tone=Tone.CONFLICT, bookkeeping=True)


@event_text.register
def _resolved(event: events.ConflictResolved, receipt: AnyReceipt) -> EventText:
    told = story.tell(event)
    effects = [consequence(dealt) for dealt in sorted(event.consequences, key=lambda dealt: -dealt.level.price)]
    lines = text.lines(told.outcome, told.escalation, told.narration, told.verdict, effects)
    return EventText("⚔️", told.title, story=lines, tone=Tone.CONFLICT)


@event_text.register
def _retold(event: events.ConflictRetold, receipt: AnyReceipt) -> EventText:
    told = story.tell(event.story)
    lines = text.lines(told.outcome, told.narration)
    return EventText("✍️", f"The GM retells {told.title}", story=lines, tone=Tone.CONFLICT, bookkeeping=True)


@event_text.register
def _described(event: events.Described, receipt: AnyReceipt) -> EventText:
    lines = [consequence(dealt) for dealt in event.consequences]
    return EventText("✍️", "A conflict's Effects are described", story=lines, tone=Tone.CONFLICT)


@event_text.register
def _read(event: events.TargetRead, receipt: AnyReceipt) -> EventText:
    return EventText("👁️", f"{esc(event.who)} reads {esc(event.target)}")
