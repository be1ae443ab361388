"""What is about the log itself."""

from engine.records.base import Who
from engine.records.events.base import Event, Undo


class Undone(Event, undo=Undo.NOTE):
    """`kind` names the event that was taken back, and `concerns` the characters in it."""

    kind: str
    concerns: tuple[Who, ...]
