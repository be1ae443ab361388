"""Sessions and scenes."""

from engine.records.base import Who, Words
from engine.records.events.base import Balance, Event


class SessionStarted(Event):
    number: int
    title: Words | None
    dealt: tuple[Balance, ...]


class SessionEnded(Event):
    number: int


class SceneOpened(Event):
    """`group` is who is in it, if the party is `apart` or has just been. They were `summoned` if the GM named them."""

    number: int
    title: Words | None
    group: tuple[Who, ...] = ()
    apart: bool = False
    summoned: bool = False


class SceneJoined(Event):
    """Of the `group` that moved to it, some may have `used` its free Effect before."""

    number: int
    title: Words | None
    group: tuple[Who, ...]
    used: tuple[Who, ...]
