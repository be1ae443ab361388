"""Effects granted, described and cleared."""

from dataclasses import dataclass

from engine.records.base import Who, Words
from engine.records.events.base import Event
from engine.rules import Kind, Level


@dataclass(frozen=True)
class EffectNote:
    """An Effect as the log tells of it. No `on` means the world."""

    on: Who | None
    level: Level
    kind: Kind
    description: Words | None


class EffectAdded(Event):
    effect: EffectNote


class FilledIn(Event):
    effect: EffectNote
    details: Words


class EffectsCleared(Event):
    effects: tuple[EffectNote, ...]
