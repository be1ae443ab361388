"""The players' characters."""

from dataclasses import dataclass

from engine.records.base import Who, Words
from engine.records.events.base import Event
from engine.rules import Change


class CharacterCreated(Event):
    who: Who
    dealt: int | None


@dataclass(frozen=True)
class Rescored:
    name: Words
    change: Change


class SheetEdited(Event):
    who: Who
    removed: tuple[Words, ...]
    added: tuple[Words, ...]
    rescored: tuple[Rescored, ...] = ()


class CharacterSwitched(Event):
    who: Who


class CharacterRetired(Event):
    who: Who
    successor: Who | None
