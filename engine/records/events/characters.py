"""The players' characters."""

from dataclasses import dataclass

from engine.records.base import Id, Who, Words
from engine.records.events.base import Event
from engine.rules import Change


class CharacterCreated(Event):
    who: Who
    dealt: int | None
    bound: int = 0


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


class CharacterGiven(Event):
    """`successor` is whom the giver plays now. `dealt` is for a receiver whose first character this is."""

    who: Who
    from_seat_id: Id
    to_seat_id: Id
    active: bool
    successor: Who | None
    dealt: int | None
    bound: int = 0


class CharacterOffered(Event):
    """As ready-made, or no longer."""

    who: Who
    offered: bool


class CharacterRetired(Event):
    who: Who
    successor: Who | None
