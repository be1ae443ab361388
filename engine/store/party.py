"""Loading a game's people, each with their characters in play, scene, purse and free Effect.

A command starts with its caller alone, and the others are loaded when something asks for them.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, and_, bindparam, false, func, or_, select, true

from engine.records.base import Row, field_names
from engine.records.rows import Character, FreeEffect, Presence, Purse, Scene, Seat, Session
from engine.store import statements
from engine.store.tables import character, free_effect, game, presence, purse, scene, seat

# The kinds of row that come with a seat, and whose key ends with its id.
BY_SEAT = (Seat, Purse, FreeEffect)
KINDS = (Seat, Presence, Scene, Character, Purse, FreeEffect)
_Number = ColumnElement[int]


def joined(start: sa.FromClause, seats: ColumnElement[bool], session: _Number, main_scene: _Number) -> sa.FromClause:
    """`start`, which has the game's table, joined to these of its `seats` and to all that comes with them."""
    ours, this_seat = game.c.game_id, seat.c.id
    this_scene = func.coalesce(presence.c.scene, main_scene)
    in_play = and_(character.c.npc == false(), character.c.retired == false())
    return (
        start.outerjoin(seat, and_(seat.c.game_id == ours, seats))
        .outerjoin(
            presence, and_(presence.c.game_id == ours, presence.c.session == session, presence.c.seat_id == this_seat)
        )
        .outerjoin(scene, and_(scene.c.game_id == ours, scene.c.session == session, scene.c.number == this_scene))
        .outerjoin(character, and_(character.c.game_id == ours, character.c.seat_id == this_seat, in_play))
        .outerjoin(purse, and_(purse.c.game_id == ours, purse.c.session == session, purse.c.seat_id == this_seat))
        .outerjoin(
            free_effect,
            and_(
                free_effect.c.game_id == ours,
                free_effect.c.session == session,
                free_effect.c.scene == this_scene,
                free_effect.c.seat_id == this_seat,
            ),
        )
    )


class JoinedRows:
    """Takes apart the result of a join that begins with the columns of these kinds of row."""

    def __init__(self, *kinds: type[Row]) -> None:
        self.columns: list[sa.Column[Any]] = []
        self._kinds: list[tuple[Callable[..., Row], slice, Callable[[Any], Any]]] = []
        for kind in kinds:
            start, names = len(self.columns), field_names(kind)
            self.columns += statements.columns(kind)
            key = itemgetter(*(start + names.index(name) for name in kind.KEY or names[:1]))
            self._kinds.append((kind, slice(start, len(self.columns)), key))

    def rows_in(self, result: Sequence[Any]) -> Iterator[Row]:
        for kind, fields, key_in in self._kinds:
            # The join repeats a row for each seat, and leaves its fields empty where it found nothing.
            for row in {key_in(row): row for row in result if row[fields.start] is not None}.values():
                yield kind(*row[fields])


_ROWS = JoinedRows(*KINDS)


def _loading(seats: ColumnElement[bool]) -> sa.Executable:
    numbers = (bindparam(name, type_=sa.Integer) for name in ("session", "scene"))
    return select(*_ROWS.columns).select_from(joined(game, seats, *numbers)).where(game.c.game_id == bindparam("game"))


def _playing(column: str) -> ColumnElement[bool]:
    named = character.alias("named")
    player = select(named.c.seat_id).filter_by(game_id=bindparam("game"), npc=false(), **{column: bindparam("value")})
    return seat.c.id == player.scalar_subquery()


def _first_by_name() -> ColumnElement[bool]:
    player, active = seat.alias("player"), character.alias("active")
    playing = and_(active.c.game_id == player.c.game_id, active.c.id == player.c.active_id, active.c.npc == false())
    players = select(player.c.id).join(active, playing).where(player.c.game_id == bindparam("game"))
    return seat.c.id.in_(players.order_by(active.c.name_key).limit(bindparam("value", type_=sa.Integer)))


_EVERYONE, _FIRST = _loading(true()), _loading(_first_by_name())
_SEATS = _loading(seat.c.id.in_(bindparam("value", expanding=True)))
_GMS_AND_ABSENT = _loading(or_(seat.c.gm, seat.c.away, seat.c.user_id.is_(None)))
_PLAYER = {column: _loading(_playing(column)) for column in ("id", "name_key")}


class Party:
    """Which of a game's people one transaction has loaded. Each method gives the rows of those that it hadn't.

    `session` is the one that was running when the transaction began, whatever has become of it since.
    """

    def __init__(self, connection: Connection, game_id: str, session: Session | None = None) -> None:
        self._connection, self._game_id, self._session = connection, game_id, session
        self.is_whole = self._has_gms_and_absent = False
        self.seat_ids: set[str] = set()
        # Everyone's name as the transaction found it, by seat.
        self.names: dict[str, str] = {}

    def everyone(self) -> list[Row]:
        rows = self._load(_EVERYONE)
        self.is_whole = True
        return rows

    def first(self, most: int) -> list[Row]:
        """The players whose active characters come first by name."""
        return self._load(_FIRST, most)

    def at(self, seat_ids: Collection[str]) -> list[Row]:
        missing = sorted(set(seat_ids) - self.seat_ids)
        return self._load(_SEATS, missing) if missing else []

    def gms_and_absent(self) -> list[Row]:
        rows = [] if self._has_gms_and_absent else self._load(_GMS_AND_ABSENT)
        self._has_gms_and_absent = True
        return rows

    def player_of(self, column: str, value: str) -> list[Row]:
        """Whoever has the character with this `id` or `name_key`."""
        return self._load(_PLAYER[column], value)

    def _load(self, statement: sa.Executable, value: object = None) -> list[Row]:
        if self.is_whole:
            return []
        number, main_scene = (self._session.number, self._session.scene) if self._session else (None, None)
        parameters = {"game": self._game_id, "session": number, "scene": main_scene, "value": value}
        rows = list(_ROWS.rows_in(self._connection.execute(statement, parameters).all()))
        self.seat_ids.update(row.id for row in rows if isinstance(row, Seat))
        return rows
