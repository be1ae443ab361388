"""Ceilings, far above what a table needs. The manual lists them."""

from engine.records import conflicts, rows
from engine.rules.refusals import LimitReached

GAMES_PER_SERVER = 500
PARTICIPANTS = 12
PLOT_PRICE = 1_000

# Text, in characters.
TITLE = 100
GOAL = 200
DESCRIPTION = 500
NARRATION = 1_000

# Each kind of row declares its own ceilings, and `Table.record` enforces them. These are only their numbers.
CHANNELS = rows.CHANNELS.most
SEATS = rows.SEATS.most
PLAYER_CHARACTERS = rows.PLAYER_CHARACTERS.most
NPCS = rows.NPCS.most
OPEN_EFFECTS = rows.OPEN_EFFECTS.most
OPEN_CONFLICTS = conflicts.OPEN_CONFLICTS.most
OPEN_PLOTS = rows.OPEN_PLOTS.most


def passed(most: int, what: str, way_on: str) -> LimitReached:
    return LimitReached(f"That would pass the limit of {most:,} {what}. {way_on}")


def check(count: int, most: int, what: str, way_on: str) -> None:
    """Refuse a `count` above `most`. `way_on` tells the user what they can do about it."""
    if count > most:
        raise passed(most, what, way_on)
