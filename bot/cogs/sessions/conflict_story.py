"""A resolved conflict in a recap: its goals and outcome first, and then what else there is room for."""

from dataclasses import dataclass, field

from bot.cogs.conflicts import story
from bot.cogs.sessions import weights
from bot.cogs.sessions.fitting import Passage
from bot.cogs.shared import display
from bot.ui import esc, small, text
from engine.records.base import Who, Words
from engine.records.conflicts import Intent
from engine.records.events import ConflictResolved
from engine.rules import Kind, Level

_NAME_ON_CARD, _NAME_IN_FILE = 40, 400
_MOST_GOALS = 8


def _verdict_says_it_all(event: ConflictResolved) -> bool:
    """With no goals it does, unless the GM ruled against the totals."""
    winning = tuple(place for place, side in enumerate(event.sides) if event.winner in side)
    return bool(event.verdict) and not event.goals and event.reached == winning


@dataclass(frozen=True)
class _Alike:
    """Effects of one conflict that read the same but for their opponents, as several do in a brawl."""

    holder: Who
    kind: Kind
    level: Level
    words: Words | None
    opponents: list[Who] = field(default_factory=list, compare=False)

    def line(self, most: int, *, with_opponents: bool) -> str:
        """`▼ Bo: a crushed hand (Major)`, or without words `▼ Bo: 2 Major Complications`."""
        start, count = f"{display.SIGNS[self.kind]} {esc(self.holder, most)}:", len(self.opponents)
        if self.words:
            return f"{start} {esc(self.words, 4 * most)} ({self.level.title()}{f' ×{count}' if count > 1 else ''})"
        name = display.effect_name(self.level, self.kind)
        against = f" {'over' if self.kind is Kind.ADVANTAGE else 'from'} {text.names(self.opponents, most)}"
        return f"{start} {text.count(count, name) if count > 1 else name}{against if with_opponents else ''}"


def _alike(event: ConflictResolved) -> list[_Alike]:
    """The heaviest first."""
    found: dict[_Alike, _Alike] = {}
    for dealt in sorted(event.consequences, key=lambda dealt: -dealt.level.price):
        if dealt.intent is Intent.ADVANTAGE:
            holder, opponent, kind = dealt.by, dealt.on, Kind.ADVANTAGE
        else:
            holder, opponent, kind = dealt.on, dealt.by, Kind.COMPLICATION
        effect = _Alike(holder=holder, kind=kind, level=dealt.level, words=dealt.description)
        found.setdefault(effect, effect).opponents.append(opponent)
    return list(found)


def _effects(event: ConflictResolved) -> list[Passage]:
    """In a brawl many strike one crowd. After the worst, a blow that nobody described adds little."""
    passages, holders = [], set()
    for effect in _alike(event):
        if effect.level.lasts:
            weight = 1 if effect.holder in holders and not effect.words else effect.level.price + 1
            line = effect.line(_NAME_ON_CARD, with_opponents=False)
            passages.append(Passage(weight, [line], effects=len(effect.opponents)))
            holders.add(effect.holder)
    return passages


def on_card(event: ConflictResolved) -> Passage:
    told = story.tell(event, _NAME_ON_CARD)
    effects = _effects(event)
    heaviest = effects[0].weight if effects else 0
    outcome, effects_in_outcome = text.fit(told.outcome, first=_MOST_GOALS), 0
    if _verdict_says_it_all(event):
        outcome = [told.verdict]
    elif event.reached is None and told.verdict:
        outcome.append(told.verdict)
    elif event.reached is None:
        # Nobody said whose goal was reached, so the worst Effect is all that tells how it ended.
        worst = effects.pop(0) if effects else Passage(0, ["No lasting Effect"])
        effects_in_outcome = worst.effects
        outcome += text.lines(small("Who succeeded wasn't recorded.") if event.goals else "", worst.lines)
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
        effects=effects_in_outcome,
    )


def in_full(event: ConflictResolved) -> list[str]:
    told = story.tell(event, _NAME_IN_FILE)
    sides = display.sides(event.sides, _NAME_IN_FILE)
    return text.lines(
        f"⚔️ **{told.title}**",
        sides if sides != told.title else "",
        told.outcome,
        told.escalation,
        told.verdict and f"By the totals: {told.verdict}",
        (effect.line(_NAME_IN_FILE, with_opponents=True) for effect in _alike(event)),
        told.narration,
    )
