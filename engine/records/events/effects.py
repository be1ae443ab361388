"""Effects granted, described and cleared."""

from dataclasses import dataclass

from engine.records.base import Who, Words
from engine.records.events.base import Event
from engine.rules import Kind, Level


@dataclass(frozen=True)
class EffectNote:
    """An Effect as the log tells of it. No `on` means the world. One with no words has its conflict's instead."""

    on: Who | None
    level: Level
    kind: Kind
    description: Words | None
    opponent: Who | None = None
    goal: Words | None = None


class EffectAdded(Event):
    """`also_on` got the same. The `immune` were named, and left out."""

    effect: EffectNote
    also_on: tuple[Who, ...] = ()
    immune: tuple[Who, ...] = ()


class EffectChanged(Event):
    before: EffectNote
    after: EffectNote


class FilledIn(Event):
    effect: EffectNote
    details: Words


class EffectsCleared(Event):
    effects: tuple[EffectNote, ...]
