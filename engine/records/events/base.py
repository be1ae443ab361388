"""The base class of events. An event is the part of an action in the log that says what happened."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, dataclass_transform

from engine.records.base import Who
from engine.rules import Change

EVENTS: dict[str, type["Event"]] = {}


class Undo(StrEnum):
    POSSIBLE = "possible"
    NEVER = "never"
    NOTE = "note"  # Only a line in the log: `/undo` passes over it.


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Event:
    """Something that happened in a game. A subclass becomes a frozen dataclass, and is stored under its name."""

    UNDO: ClassVar[Undo] = Undo.POSSIBLE

    def __init_subclass__(cls, undo: Undo = Undo.POSSIBLE) -> None:
        cls.UNDO = undo
        EVENTS[cls.__name__] = dataclass(frozen=True)(cls)


@dataclass(frozen=True)
class Balance:
    """One character's Twists or Reserve changing."""

    who: Who
    change: Change
    most: int
