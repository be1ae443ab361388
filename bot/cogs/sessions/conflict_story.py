"""A resolved conflict in a recap: its goals and outcome first, and then what else there is room for."""

from bot.cogs.conflicts import story
from bot.cogs.sessions import weights
from bot.cogs.sessions.fitting import Passage
from bot.cogs.shared import display
from bot.ui import esc, small, text
from engine.records.conflicts import Intent
from engine.records.events import ConflictResolved

_NAME_ON_CARD, _NAME_IN_FILE = 40, 400
_MOST_GOALS = 8


def _verdict_says_it_all(event: ConflictResolved) -> bool:
    """With no goals it does, unless the GM ruled against the totals."""
    winning = tuple(place for place, side in enumerate(event.sides) if event.winner in side)
    return bool(event.verdict) and not event.goals and event.reached == winning


def _effects(event: ConflictResolved, told: story.Story) -> list[Passage]:
    """In a brawl many strike one crowd. After the worst, a blow that nobody described adds little."""
    lasting = sorted((dealt for dealt in event.consequences if dealt.level.lasts), key=lambda dealt: -dealt.level.price)
    passages, holders = [], set()
    for dealt, line in zip(lasting, told.effects, strict=True):
        holder = dealt.by if dealt.intent is Intent.ADVANTAGE else dealt.on
        repeats = holder in holders and not dealt.description
        passages.append(Passage(1 if repeats else dealt.level.price + 1, [line]))
        holders.add(holder)
    return passages


def on_card(event: ConflictResolved) -> Passage:
    told = story.tell(event, _NAME_ON_CARD)
    effects = _effects(event, told)
    heaviest = effects[0].weight if effects else 0
    outcome = text.fit(told.outcome, first=_MOST_GOALS)
    if _verdict_says_it_all(event):
        outcome = [told.verdict]
    elif event.reached is None and told.verdict:
        outcome.append(told.verdict)
    elif event.reached is None:
        # Nobody said whose goal was reached, so the worst Effect is all that tells how it ended.
        worst = effects.pop(0).lines if effects else ["No lasting Effect"]
        outcome += text.lines(small("Who succeeded wasn't recorded.") if event.goals else "", worst)
    # Under a title, a side that stated no goal might be named nowhere.
    unnamed_side = event.title and len({goal.side for goal in event.goals}) < len(event.sides)
    details = [
        Passage(weights.NOTABLE, [small(story.title(None, event.sides, _NAME_ON_CARD)) if unnamed_side else ""]),
        Passage(weights.TURNING_POINT + 1, [told.escalation]),
        *effects,
        Passage(weights.NOTABLE, [f"> {esc(event.narration, 160)}" if event.narration else ""]),
    ]
    return Passage(
        weight=weights.CONFLICT + heaviest / 10,
        lines=[f"⚔️ **{told.title}**", *outcome],
        details=[detail for detail in details if any(detail.lines)],
    )


def in_full(event: ConflictResolved) -> list[str]:
    told = story.tell(event, _NAME_IN_FILE)
    trivial = [
        f"▲ {esc(dealt.by)} gains a Trivial Advantage"
        if dealt.intent is Intent.ADVANTAGE
        else f"▼ {esc(dealt.on)} suffers Trivial from {esc(dealt.by)}"
        for dealt in event.consequences
        if not dealt.level.lasts
    ]
    sides = display.sides(event.sides, _NAME_IN_FILE)
    return text.lines(
        f"⚔️ **{told.title}**",
        sides if sides != told.title else "",
        told.outcome,
        told.escalation,
        told.verdict and f"By the totals: {told.verdict}",
        told.effects,
        trivial,
        told.narration,
    )
