"""Instant death cutscenes."""

from engine.records.base import Id, Who, Words
from engine.records.events.base import Event
from engine.rules import Change, Level


class CutsceneOpened(Event):
    cutscene_id: Id
    hazard: Words
    level: Level
    in_peril: tuple[Who, ...]
    immune: tuple[Who, ...] = ()


class Saved(Event):
    """A character got out of a cutscene. `through` is a Theme, or what a Plot Immunity is focused through.

    With no `twists` nothing was bought, and `through` is the Plot Immunity or Advantage that they had.
    """

    who: Who
    by: Who
    hazard: Words
    through: Words | None
    description: Words | None
    immunity: bool
    twists: Change | None
    # The Effect that a Theme made for this, and its level.
    effect_id: Id | None = None
    level: Level | None = None


class FateAccepted(Event):
    who: Who
    hazard: Words
