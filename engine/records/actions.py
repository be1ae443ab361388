"""The log: one action for everything that changed a game."""

from dataclasses import dataclass

from pydantic import AwareDatetime

from engine.records.base import Id, Row, Words
from engine.records.events import Event, Undo
from engine.records.secrecy import Reader


@dataclass(frozen=True, slots=True)
class Move:
    """One change to a player's Twists. Their purse always equals the sum of its moves.

    `bound` is how many of the Twists afterwards can be spent through one Theme only.
    """

    session: int
    seat_id: Id
    before: int
    after: int
    bound: int = 0


@dataclass(frozen=True, slots=True)
class Action:
    """One entry of the log. `seat_id` did it, on behalf of `for_seat_id` if that is someone else.

    Only GMs know of a `secret` action. A `private` action is marked secret too, and only `seat_id` knows of it.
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
    # What was typed for it that `event` doesn't repeat, such as a goal. A search of the log finds these too.
    typed: tuple[Words, ...] = ()

    def is_known_to(self, seat_id: str | None, *, gm: bool) -> bool:
        return Reader(seat_id, gm).knows_action(self.seat_id, secret=self.secret, private=self.private)


@dataclass(frozen=True, slots=True)
class Archive:
    """A whole game, outside any database."""

    rows: tuple[Row, ...]
    actions: tuple[Action, ...]
