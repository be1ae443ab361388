"""The GM's cast."""

from engine.records.base import Who
from engine.records.events.base import Event, Undo


class CastChanged(Event):
    """`first` names the first few of those added or updated."""

    first: tuple[Who, ...]
    added: int
    updated: int


class NpcDeleted(Event):
    who: Who


class NpcRevealed(Event, undo=Undo.NEVER):
    who: Who
