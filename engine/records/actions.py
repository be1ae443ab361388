"""The log: one action for everything that changed a game."""

from dataclasses import dataclass

from pydantic import AwareDatetime

from engine.records import rows
from engine.records.base import Id, Row
from engine.records.conflicts import Conflict
from engine.records.events import Event, Undo

# What a game consists of, wherever it is hosted. A row comes after those that it depends on.
ROW_KINDS: tuple[type[Row], ...] = (
    *(rows.Game, rows.Seat, rows.Character),
    *(rows.Session, rows.Scene, rows.Presence),
    *(rows.Purse, rows.FreeEffect, rows.OverruleTwist, rows.Reserve),
    *(Conflict, rows.Effect, rows.Immunity, rows.Offer, rows.Peril, rows.Plot, rows.Contribution),
)


@dataclass(frozen=True, slots=True)
class Move:
    """A purse changing. A purse always equals the sum of its moves. `bound` of those after are bound."""

    session: int
    seat_id: Id
    before: int
    after: int
    bound: int = 0


@dataclass(frozen=True, slots=True)
class Action:
    """`seat_id` did it, for `for_seat_id` if that is someone else. A `secret` one is for GMs only.

    A `private` one is secret too, but for `seat_id` alone.
    """

    id: Id
    number: int
    at: AwareDatetime
    session: int | None
    scene: int | None
    seat_id: Id
    for_seat_id: Id | None
    as_gm: bool
    secret: bool
    undo: Undo
    undoes: Id | None
    moves: tuple[Move, ...]
    event: Event
    private: bool = False

    def is_known_to(self, seat_id: str | None, *, gm: bool) -> bool:
        return self.seat_id == seat_id if self.private else gm or not self.secret


@dataclass(frozen=True, slots=True)
class Archive:
    """A whole game, outside any database."""

    rows: tuple[Row, ...]
    actions: tuple[Action, ...]
