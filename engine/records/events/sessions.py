"""Sessions starting and ending."""

from engine.records.base import Words
from engine.records.events.base import Balance, Event


class SessionStarted(Event):
    number: int
    title: Words | None
    dealt: tuple[Balance, ...]


class SessionEnded(Event):
    number: int
