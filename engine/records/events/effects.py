"""The events of Effects that the GM gives, reveals, changes or clears."""

from dataclasses import dataclass

from engine.records.base import Who, Words
from engine.records.events.base import Event, Undo
from engine.rules import Kind, Level


@dataclass(frozen=True)
class EffectNote:
    """An Effect as it was at the time of an event. If `on` is None, it is on the world.

    One that has no `description` is known by the `opponent` and the `goal` in the conflict that caused it.
    """

    on: Who | None
    level: Level
    kind: Kind
    description: Words | None
    opponent: Who | None = None
    goal: Words | None = None


class EffectAdded(Event):
    """Those in `also_on` got the same Effect. The `immune` were left out because of their Plot Immunity."""

    effect: EffectNote
    also_on: tuple[Who, ...] = ()
    immune: tuple[Who, ...] = ()
    secret: bool = False


class EffectsRevealed(Event, undo=Undo.NEVER):
    effects: tuple[EffectNote, ...]


class EffectChanged(Event):
    before: EffectNote
    after: EffectNote


class FilledIn(Event):
    """If `details` is None, the GM removed them."""

    effect: EffectNote
    details: Words | None


class EffectsCleared(Event):
    effects: tuple[EffectNote, ...]
