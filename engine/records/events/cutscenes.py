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
    """From a cutscene. `through` is a Theme, or what a Plot Immunity is focused through."""

    who: Who
    by: Who
    hazard: Words
    through: Words | None
    description: Words | None
    immunity: bool
    twists: Change | None


class FateAccepted(Event):
    who: Who
    hazard: Words
