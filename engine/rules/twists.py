"""The Twist economy: what things cost and what they pay."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from engine.rules.effects import Kind, Level
from engine.rules.names import name_key
from engine.rules.refusals import CannotAfford, DirectHit, FryingPan, NoReserve
from engine.rules.sheet import BONUS_TWISTS, Rating, Sheet, is_self_preservation

MOST_TWISTS = 10
PLOT_IMMUNITY_COST = 5
STRONG_CORE_VALUE = 3
CORE_VALUE_BONUS = OVERRULE_BONUS = 1


@dataclass(frozen=True, slots=True)
class Change:
    """A balance before and after a change.

    `lost` is what didn't fit under the cap. `bound` is how many of the Twists afterwards are for one Theme only.
    """

    before: int
    after: int
    lost: int = 0
    bound: int = 0

    @property
    def amount(self) -> int:
        return self.after - self.before


def starting_twists(sheet: Sheet) -> int:
    return deal(sheet).after


def deal(sheet: Sheet) -> Change:
    """The Twists that a character gets at the start of a session."""
    bonus = BONUS_TWISTS if sheet.bonus_theme else 0
    return replace(gain(0, sheet.import_ + bonus, gained_bound=bonus), lost=0)


def gain(balance: int, amount: int, most: int = MOST_TWISTS, *, bound: int = 0, gained_bound: int = 0) -> Change:
    """Add `amount`, or take it away if it is negative, staying within 0 and `most`.

    A bound Twist can be spent through one Theme only. The balance has `bound` of those, and the amount has
    `gained_bound`. They are the first to be lost to the cap, and the last to be taken away.
    """
    after = max(0, min(balance + amount, most))
    lost = abs(balance + amount - after)
    return Change(balance, after, lost, min(after, bound + max(0, gained_bound - lost)))


def spend(twists: int, cost: int, *, bound: int = 0, bound_to: str = "", theme: str = "") -> Change:
    """Pay in full through `theme`, or refuse.

    The `bound` Twists can be spent only through the Theme `bound_to`, and there they are spent first.
    """
    if cost > twists:
        raise CannotAfford(cost, twists)
    if name_key(theme) == name_key(bound_to):
        return Change(twists, twists - cost, bound=max(0, bound - cost))
    if cost > twists - bound:
        raise CannotAfford(cost, twists, bound, bound_to)
    return Change(twists, twists - cost, bound=bound)


def spend_reserve(reserve: int) -> Change:
    if reserve < 1:
        raise NoReserve
    return Change(reserve, reserve - 1)


def theme_cost(level: Level, *, free_effect_left: bool) -> int:
    return 0 if level is Level.TRIVIAL and free_effect_left else level.price


def overrule_pay(paid: int, *, first_this_session: bool) -> int:
    """What a player gets for an overruled Effect: its cost back and, the first time in a session, one Twist more."""
    return paid + OVERRULE_BONUS * first_this_session


@dataclass(frozen=True, slots=True)
class Payout:
    """What a Complication pays, with its working."""

    level: Level
    tech: int
    floor: int
    bonus: int

    @property
    def held(self) -> bool:
        """Whether the level less Tech came to less than the floor, so that the floor is paid instead."""
        return self.level.price - self.tech < self.floor

    @property
    def amount(self) -> int:
        return max(self.level.price - self.tech, self.floor) + self.bonus


def earns_bonus(core_value: Rating) -> bool:
    return core_value.score >= STRONG_CORE_VALUE and not is_self_preservation(core_value.name)


def complication_payout(level: Level, tech: int, core_value: Rating | None = None, *, bad_luck: bool = False) -> Payout:
    bonus = CORE_VALUE_BONUS if core_value and earns_bonus(core_value) else 0
    return Payout(level, tech, floor=int(bad_luck), bonus=bonus)


class Target(Enum):
    WORLD = auto()
    ONESELF = auto()
    NPC = auto()
    ANOTHER_PLAYER = auto()


class ThemeComplications(StrEnum):
    """The setting for whom a Theme's Complication may name."""

    INDIRECT = "indirect"
    NPCS = "npcs"


def check_target(kind: Kind, target: Target, setting: ThemeComplications) -> None:
    shielded = target is Target.ANOTHER_PLAYER or (target is Target.NPC and setting is ThemeComplications.INDIRECT)
    if kind is Kind.COMPLICATION and shielded:
        raise DirectHit


def check_frying_pan(*, willing: bool, own: bool) -> None:
    """Refuse a player who would soften a Complication that is their `own`, and that they took `willing`ly."""
    if willing and own:
        raise FryingPan
