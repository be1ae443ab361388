"""Keeping, rewording and discarding a prepared conflict. Opening one is a `ConflictOpened` like any other."""

from engine.records.base import Who, Words
from engine.records.events.base import Event


class ConflictPrepared(Event):
    title: Words | None
    opponents: tuple[Who, ...]


class PreparedConflictReworded(Event):
    title: Words | None
    opponents: tuple[Who, ...]


class PreparedConflictDiscarded(Event):
    title: Words | None
    opponents: tuple[Who, ...]
