"""The outcome table: how two totals compare."""

from enum import Enum

from engine.rules.effects import Level


class Outcome(Enum):
    """Each band: its name, the ratio at which it starts (in tenths), and what winner and loser suffer."""

    STALEMATE = ("Stalemate", 10, Level.MINOR, Level.MINOR)
    NARROW = ("Narrow victory", 11, Level.MINOR, Level.MODERATE)
    DECISIVE = ("Decisive victory", 15, Level.MINOR, Level.MAJOR)
    CRUSHING = ("Crushing", 20, Level.TRIVIAL, Level.CRITICAL)
    NO_CONTEST = ("No contest", 30, None, Level.CRITICAL)

    def __init__(self, label: str, tenths: int, winner_suffers: Level | None, loser_suffers: Level) -> None:
        self.label = label
        self.tenths = tenths
        self.winner_suffers = winner_suffers
        self.loser_suffers = loser_suffers


def outcome(one: int, other: int) -> Outcome:
    low, high = sorted((one, other))
    if high == low:
        return Outcome.STALEMATE
    # Whole numbers, because 55 < 50 * 1.1 in floating point.
    return [band for band in Outcome if high * 10 >= low * band.tenths][-1]


def suffers(mine: int, theirs: int) -> Level | None:
    band = outcome(mine, theirs)
    return band.winner_suffers if mine > theirs else band.loser_suffers


def short_of_next_band(one: int, other: int) -> int | None:
    """How much more the higher total needs to reach the next band, if there is one."""
    low, high = sorted((one, other))
    ahead = [band for band in Outcome if band.tenths > outcome(one, other).tenths]
    return max(1, -(-low * ahead[0].tenths // 10) - high) if ahead else None
