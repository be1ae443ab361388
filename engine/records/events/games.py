"""The events of setting up a game: its creation and import, and its channels, GMs and settings."""

from engine.records.base import Id, Words
from engine.records.events.base import Event, Undo
from engine.records.rows import Pace
from engine.rules import ThemeComplications


class GameCreated(Event, undo=Undo.NEVER):
    name: Words


class GameImported(Event, undo=Undo.NEVER):
    """A game was imported. `homeless` are the numbers of a split party's scenes that lost their channels."""

    name: Words
    homeless: tuple[int, ...] = ()


class ChannelLinked(Event):
    name: Words
    linked: bool


class GmChanged(Event):
    seat_id: Id
    gm: bool


class SettingChanged(Event):
    """The GM changed the game's settings. `pings` and `pace` are None unless they were set."""

    theme_complications: ThemeComplications
    pings: bool | None = None
    pace: Pace | None = None


class Erased(Event, undo=Undo.NEVER):
    new_gm_id: Id | None
