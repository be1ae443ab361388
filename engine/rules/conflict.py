"""A conflict's arithmetic: totals, pairings, and what each participant suffers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from engine.rules.effects import Level
from engine.rules.outcomes import Outcome, outcome, suffers
from engine.rules.refusals import CannotEscalate, within
from engine.rules.sheet import CAPABILITY_RANGE, CORE_VALUE_RANGE, INFRASTRUCTURE_RANGE, PROFESSION_RANGE
from engine.rules.twists import STRONG_CORE_VALUE

ADJUST_RANGE = range(-2, 3)
PENALTY_RANGE = range(6)
HEADCOUNT_RANGE = range(1, 1_000_000_001)
TEAMWORK_STARTS = (2, 3, 11, 31, 101, 301)
TOP_TEAMWORK, TOP_TEAMWORK_IN_PARALLEL = 4, 6
SUBTLE_PENALTY = COMPETITIVE_ADVANTAGE_BONUS = 1


@dataclass(frozen=True, slots=True)
class Scores:
    core_value: int
    profession: int
    capability: int

    def __post_init__(self) -> None:
        within("A Core Value", self.core_value, CORE_VALUE_RANGE)
        within("A Profession", self.profession, PROFESSION_RANGE)
        within("A Capability", self.capability, CAPABILITY_RANGE)


@dataclass(frozen=True, slots=True)
class Gear:
    """The two scores that stand in for a Capability."""

    offensive: int
    defensive: int

    def __post_init__(self) -> None:
        within("Offensive gear", self.offensive, CAPABILITY_RANGE)
        within("Defensive gear", self.defensive, CAPABILITY_RANGE)


@dataclass(frozen=True, slots=True)
class Modifiers:
    """`appeal` is the rating of this participant's own Core Value that the opponents appeal to.

    `complications` and `advantages` are what the Effects that the GM counts add up to. A `penalty` replaces the first.
    """

    adjust: int = 0
    penalty: int = 0
    competitive_advantage: bool = False
    subtle: bool = False
    appeal: int = 0
    headcount: int = 1
    infrastructure: int = 0
    gear: Gear | None = None
    complications: int = 0
    advantages: int = 0

    def __post_init__(self) -> None:
        within("The adjustment", self.adjust, ADJUST_RANGE)
        within("A Complication's penalty", self.penalty, PENALTY_RANGE)
        within("A Core Value", self.appeal, CORE_VALUE_RANGE)
        within("A headcount", self.headcount, HEADCOUNT_RANGE)
        within("Infrastructure", self.infrastructure, INFRASTRUCTURE_RANGE)


@dataclass(frozen=True, slots=True)
class Contender:
    """One participant. Without scores they only help: they count for Teamwork and are in no pairing."""

    side: int
    scores: Scores | None
    modifiers: Modifiers = Modifiers()
    escalates: bool = False

    def __post_init__(self) -> None:
        if self.escalates:
            check_escalation(self.scores.core_value if self.scores else 0)


class Source(StrEnum):
    ADJUST = "adjustment"
    PENALTY = "Complication"
    COMPETITIVE_ADVANTAGE = "Competitive Advantage"
    TEAMWORK = "teamwork"
    INFRASTRUCTURE = "Infrastructure"
    APPEAL = "appeal"
    ADVANTAGE = "Advantage"


@dataclass(frozen=True, slots=True)
class Total:
    """One participant's total against one opponent, with its working."""

    scores: Scores
    bonuses: tuple[tuple[Source, int], ...]
    subtle: bool
    gear: Gear | None

    @property
    def raw_profession(self) -> int:
        return self.scores.profession + sum(amount for _, amount in self.bonuses)

    def using(self, capability: int) -> int:
        return (self.scores.core_value + max(0, self.raw_profession)) * max(
            1, capability - SUBTLE_PENALTY * self.subtle
        )

    @property
    def offensive(self) -> int:
        return self.using(self.gear.offensive if self.gear else self.scores.capability)

    @property
    def defensive(self) -> int:
        return self.using(self.gear.defensive if self.gear else self.scores.capability)


@dataclass(frozen=True, slots=True)
class Blow:
    """What one participant can do to one opponent. `by` and `on` are places in the list of contenders.

    `matched`: with gear, the blow that comes back is also won with No contest.
    """

    by: int
    on: int
    attack: int
    defence: int
    escalation: int
    shielding: int
    matched: bool = False

    @property
    def outcome(self) -> Outcome:
        return outcome(self.attack, self.defence)

    @property
    def complication(self) -> Level | None:
        return self._stepped(self.escalation - self.shielding)

    @property
    def advantage(self) -> Level | None:
        """What can be taken in place of the Complication. Escalation doesn't raise it."""
        return self._stepped(-self.shielding)

    @property
    def at_mercy(self) -> bool:
        return self.outcome is Outcome.NO_CONTEST and self.attack > self.defence and not self.matched

    def _stepped(self, steps: int) -> Level | None:
        level = suffers(self.defence, self.attack)
        return level.stepped(steps) if level else None


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two opponents' totals, and the blow that each deals, in the same order."""

    totals: tuple[Total, Total]
    blows: tuple[Blow, Blow]


def teamwork(headcount: int) -> int:
    return sum(headcount >= start for start in TEAMWORK_STARTS)


def check_escalation(core_value: int) -> None:
    if core_value < STRONG_CORE_VALUE:
        raise CannotEscalate(core_value)


def pairings(contenders: Sequence[Contender], *, parallel: bool = False, matches_numbers: bool = True) -> list[Pairing]:
    """Every two participants on different sides.

    A larger Infrastructure gets at least its opponent's bonus for numbers. Earlier releases didn't give it that, so
    a conflict that they resolved is worked out without `matches_numbers`.
    """
    heads: Counter[int] = Counter()
    for contender in contenders:
        heads[contender.side] += contender.modifiers.headcount
    escalation = len({contender.side for contender in contenders if contender.escalates})
    top = TOP_TEAMWORK_IN_PARALLEL if parallel else TOP_TEAMWORK
    found = []
    for (i, one), (j, other) in combinations(enumerate(contenders), 2):
        if one.side == other.side or not one.scores or not other.scores:
            continue
        for_larger = max(top, teamwork(heads[one.side]), teamwork(heads[other.side])) if matches_numbers else top
        first = _total(one.scores, one.modifiers, other.modifiers, heads[one.side], for_larger)
        second = _total(other.scores, other.modifiers, one.modifiers, heads[other.side], for_larger)
        gap = other.modifiers.infrastructure - one.modifiers.infrastructure
        there = Blow(i, j, first.offensive, second.defensive, escalation, shielding=max(0, gap))
        back = Blow(j, i, second.offensive, first.defensive, escalation, shielding=max(0, -gap))
        if there.at_mercy and back.at_mercy:
            there, back = replace(there, matched=True), replace(back, matched=True)
        found.append(Pairing((first, second), (there, back)))
    return found


def _total(scores: Scores, own: Modifiers, opponent: Modifiers, heads: int, for_larger: int) -> Total:
    """`for_larger` is the bonus that the larger Infrastructure gets in place of a smaller one for Teamwork."""
    numbers = (Source.TEAMWORK, teamwork(heads))
    if own.infrastructure > opponent.infrastructure and for_larger > teamwork(heads):
        numbers = (Source.INFRASTRUCTURE, for_larger)
    bonuses = (
        (Source.ADJUST, own.adjust),
        (Source.ADVANTAGE, min(own.advantages, ADJUST_RANGE[-1] - own.adjust)),
        (Source.PENALTY, -(own.penalty or min(own.complications, PENALTY_RANGE[-1]))),
        (Source.COMPETITIVE_ADVANTAGE, COMPETITIVE_ADVANTAGE_BONUS * own.competitive_advantage),
        numbers,
        (Source.APPEAL, opponent.appeal),
    )
    return Total(scores, tuple(bonus for bonus in bonuses if bonus[1]), own.subtle, own.gear)
