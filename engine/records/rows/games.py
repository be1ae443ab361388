"""The game itself, its channels, and the people in it."""

from dataclasses import dataclass
from enum import StrEnum

from engine.records.base import Id, Row, Snowflake, Words
from engine.records.declarations import Ceiling, Index, Public, Stored
from engine.rules import ThemeComplications


class Pace(StrEnum):
    LIVE = "live"
    BY_POST = "by-post"


@dataclass(frozen=True, slots=True)
class Game(Row):
    STORED = Stored("game")
    PUBLIC = Public()
    KEY = ()
    name: Words
    theme_complications: ThemeComplications = ThemeComplications.INDIRECT
    pings: bool = True
    pace: Pace = Pace.LIVE


CHANNELS = Ceiling(100, "channels in a game", "`/game unlink` frees one.")
SEATS = Ceiling(200, "people in a game", "Start another game for the rest.")


@dataclass(frozen=True, slots=True)
class Channel(Row):
    """A Discord channel or thread in which the game is played."""

    STORED = Stored("channel", indexes=(Index("ix_channel_game", ()),), exported=False)
    PUBLIC = Public()
    CEILINGS = (CHANNELS,)

    id: Snowflake


@dataclass(frozen=True, slots=True)
class Seat(Row):
    """A person in a game, and the only place for their Discord id and name."""

    STORED = Stored("seat", unique=("user_id", "game_id"), unenforced=("active_id",))
    PUBLIC = Public()
    CEILINGS = (SEATS,)
    REFERENCES = {"active_id": "Character"}
    id: Id
    user_id: Snowflake | None
    name: str
    turn: int
    gm: bool = False
    active_id: Id | None = None
    away: bool = False

    @property
    def absent(self) -> bool:
        """Whether the GM must act in their place: they are away, or have erased themselves from the game."""
        return self.away or self.user_id is None
