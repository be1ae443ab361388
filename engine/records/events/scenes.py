"""Scenes opening, and players and scenes moving."""

from engine.records.base import Snowflake, Who, Words
from engine.records.events.base import Event


class SceneOpened(Event):
    """`group` is who is in it, if the party is `apart` or has just been. They were `summoned` if the GM named them.

    `switched` are those whom the GM named while their player was playing another character.
    """

    number: int
    title: Words | None
    group: tuple[Who, ...] = ()
    apart: bool = False
    summoned: bool = False
    switched: tuple[Who, ...] = ()


class SceneJoined(Event):
    """Of the `group` that moved to it, some may have `used` its free Effect before. `switched` is as for an opening."""

    number: int
    title: Words | None
    group: tuple[Who, ...]
    used: tuple[Who, ...]
    switched: tuple[Who, ...] = ()


class SceneRehomed(Event):
    """The scene is played in this channel from now on."""

    number: int
    title: Words | None
    channel_id: Snowflake
