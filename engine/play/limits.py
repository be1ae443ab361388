"""Ceilings, far above what a table needs. The manual lists them."""

from engine.rules.refusals import LimitReached

GAMES_PER_SERVER = 500
CHANNELS = 100
SEATS = 200
PLAYER_CHARACTERS = 200
NPCS = 1_000
OPEN_EFFECTS = 2_000
OPEN_CONFLICTS = 50
PARTICIPANTS = 12
OPEN_PLOTS = 25
PLOT_PRICE = 1_000

# Text, in characters.
TITLE = 100
GOAL = 200
DESCRIPTION = 500
NARRATION = 1_000


def check(count: int, most: int, what: str, way_on: str) -> None:
    """`count` is how many there would be."""
    if count > most:
        raise LimitReached(f"That would pass the limit of {most:,} {what}. {way_on}")
