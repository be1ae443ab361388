"""What the log records about the GM's NPCs."""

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


class NpcIntroduced(Event):
    """The GM showed an NPC to the table, who have now met them."""

    who: Who
