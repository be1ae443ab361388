"""A wait: something that the game needs from one person before it can go on."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.play.shared.table import Table
from engine.records.base import Who, Words
from engine.records.rows import Offer, Peril
from engine.records.subjects import Posted, Subject


class Need(Enum):
    APPROACH = auto()
    RESOLVE = auto()
    ANSWER = auto()
    SAVE = auto()
    GOAL = auto()
    READY = auto()
    PRICE = auto()
    OUTCOME = auto()
    TIME = auto()


@dataclass(frozen=True)
class Wait:
    """No `seat_id` means the GM. `part` is the participant or character, and `about` the opponents, offer or hazard.

    `card` is the thing's live card, and `offer` or `peril` what is to be answered.
    """

    need: Need
    subject: Subject
    seat_id: str | None
    who: Who | None
    part: str
    about: tuple[Who | Words, ...]
    card: Posted | None = None
    offer: Offer | None = None
    peril: Peril | None = None


def users(table: Table, waits: Sequence[Wait]) -> tuple[int, ...]:
    """The Discord ids of those waited for, but for the caller."""
    seat_ids = {wait.seat_id for wait in waits}
    awaited = (seat.user_id for seat in table.seats if seat.id in seat_ids or (seat.gm and None in seat_ids))
    return tuple(user_id for user_id in awaited if user_id and user_id != table.caller.person.user_id)
