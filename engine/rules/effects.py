"""Effects: Complications and Advantages, at five levels."""

from enum import StrEnum


class Kind(StrEnum):
    ADVANTAGE = "advantage"
    COMPLICATION = "complication"


class Level(StrEnum):
    TRIVIAL = "trivial"
    MINOR = "minor"
    MODERATE = "moderate"
    MAJOR = "major"
    CRITICAL = "critical"

    @property
    def price(self) -> int:
        """What an Effect of this level costs in Twists: 1, 3, 5, 7 or 9."""
        return 2 * _LADDER.index(self) + 1

    @property
    def lasts(self) -> bool:
        """A Trivial Effect is over at once; any other stays open until it is cleared."""
        return self is not Level.TRIVIAL

    def stepped(self, steps: int) -> "Level | None":
        """The level that is `steps` higher, or lower if negative. It stops at Critical, and is None below Trivial."""
        column = _LADDER.index(self) + steps
        return _LADDER[min(column, len(_LADDER) - 1)] if column >= 0 else None


_LADDER = tuple(Level)
