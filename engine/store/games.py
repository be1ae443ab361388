"""Creating a game in the database, and finding, locking and loading one."""

from collections.abc import Callable, Sequence
from datetime import datetime
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, and_, bindparam, false, func, insert, select, update

from engine.records import rows
from engine.records.base import Row, field_names, new_id
from engine.records.rows import Character, FreeEffect, Game, Presence, Purse, Scene, Seat, Session
from engine.store import statements
from engine.store.ledger import Ledger
from engine.store.secrecy import known_rows
from engine.store.tables import (
    TABLES,
    channel,
    character,
    effect,
    free_effect,
    game,
    plot,
    presence,
    purse,
    scene,
    seat,
    session,
)

_HERE = func.coalesce(
    *(
        select(channel.c.game_id).where(channel.c.id == bindparam(place)).scalar_subquery()
        for place in ("here", "parent")
    )
)
_NAMED = bindparam("named", type_=game.c.game_id.type)
_AT_THE_TABLE: dict[type[Row], list[sa.Column[Any]]] = {
    kind: statements.columns(kind) for kind in (Game, Session, Seat, Presence, Scene, Character, Purse, FreeEffect)
}
_OPEN_PLOTS = {"state": rows.PlotState.OPEN}


def _locking(which: sa.ColumnElement[Any]) -> sa.Executable:
    """The statement that locks a game and counts its turn.

    It is separate from the load. Joined to that, PostgreSQL would take the lock and then read stale rows.
    """
    return (
        update(game).where(game.c.game_id == which).values(turn=game.c.turn + 1).returning(game.c.game_id, game.c.turn)
    )


def _loading(which: sa.ColumnElement[Any]) -> sa.Select[Any]:
    """The one query that loads what most commands need: the session, seats, scenes, characters and purses."""
    ours = game.c.game_id
    this_seat = seat.c.id
    # Looked up apart. Given them by the join, PostgreSQL may read every scene and purse that the game has had.
    running = session.alias("running")
    this_session, main_scene = (
        select(column).where(running.c.game_id == which, running.c.ended_at.is_(None)).scalar_subquery()
        for column in (running.c.number, running.c.scene)
    )
    this_scene = func.coalesce(presence.c.scene, main_scene)
    joined = (
        game.outerjoin(session, and_(session.c.game_id == ours, session.c.ended_at.is_(None)))
        .outerjoin(seat, seat.c.game_id == ours)
        .outerjoin(
            presence,
            and_(presence.c.game_id == ours, presence.c.session == this_session, presence.c.seat_id == this_seat),
        )
        .outerjoin(scene, and_(scene.c.game_id == ours, scene.c.session == this_session, scene.c.number == this_scene))
        .outerjoin(
            character,
            and_(
                character.c.game_id == ours,
                character.c.npc == false(),
                character.c.seat_id == this_seat,
                character.c.retired == false(),
            ),
        )
        .outerjoin(purse, and_(purse.c.game_id == ours, purse.c.session == this_session, purse.c.seat_id == this_seat))
        .outerjoin(
            free_effect,
            and_(
                free_effect.c.game_id == ours,
                free_effect.c.session == this_session,
                free_effect.c.scene == this_scene,
                free_effect.c.seat_id == this_seat,
            ),
        )
    )
    columns = [column for of_kind in _AT_THE_TABLE.values() for column in of_kind]
    return select(ours, *columns).select_from(joined).where(ours == which)


_LOCK_HERE, _LOCK_NAMED = _locking(_HERE), _locking(_NAMED)
_LOAD_HERE, _LOAD_NAMED = _loading(_HERE), _loading(_NAMED)
# Most spends and gains need these two counts, and a column costs less than a statement.
_LOAD_LOCKED = _LOAD_NAMED.add_columns(
    select(func.count())
    .where(effect.c.game_id == _NAMED, effect.c.state == rows.EffectState.OPEN)
    .label("open_effects"),
    select(func.count())
    .select_from(plot)
    .filter_by(game_id=_NAMED, **_OPEN_PLOTS)
    .where(known_rows(rows.Plot))
    .label("open_plots"),
)


def _getter(kind: type[Row], names: Sequence[str]) -> Callable[[Any], tuple[Any, ...]]:
    """A function that takes these columns from a loaded row. Finding their places once saves a third of a load."""
    loaded = {column: place for place, column in enumerate(_LOAD_NAMED.selected_columns)}
    places = [loaded[TABLES[kind].c[name]] for name in names]
    return itemgetter(*places) if len(places) > 1 else lambda row: tuple([row[place] for place in places])


_READERS = {
    kind: (field_names(kind), _getter(kind, field_names(kind)), _getter(kind, kind.KEY)) for kind in _AT_THE_TABLE
}


def open_here(connection: Connection, channel_id: int, parent_id: int | None, *, lock: bool) -> Ledger | None:
    """The game of a channel or thread, or else of the thread's parent."""
    place = {"here": channel_id, "parent": parent_id}
    return _lock(connection, _LOCK_HERE, place) if lock else _load(connection, _LOAD_HERE, place)


def open_game(connection: Connection, game_id: str, *, lock: bool) -> Ledger | None:
    named = {"named": game_id}
    return _lock(connection, _LOCK_NAMED, named) if lock else _load(connection, _LOAD_NAMED, named)


def _lock(connection: Connection, statement: sa.Executable, parameters: dict[str, Any]) -> Ledger | None:
    locked = connection.execute(statement, parameters).first()
    return _load(connection, _LOAD_LOCKED, {"named": locked.game_id}, locked.turn) if locked else None


def _load(connection: Connection, statement: sa.Executable, parameters: dict[str, Any], turn: int = 0) -> Ledger | None:
    result = connection.execute(statement, parameters).all()
    if not result:
        return None
    ledger = Ledger(connection, result[0].game_id, turn)
    for kind, (names, values_in, key_in) in _READERS.items():
        # The join repeats a row for each seat, and leaves its key empty where it found nothing.
        for key, row in {key_in(row): row for row in result}.items():
            if None not in key:
                ledger.keep(kind(**dict(zip(names, values_in(row), strict=True))))
    if turn:
        ledger.counts_at_start[rows.OPEN_EFFECTS] = result[0].open_effects
        ledger.keep_count(rows.Plot, _OPEN_PLOTS, result[0].open_plots)
    return ledger


def create(connection: Connection, guild_id: int, row: Game, turn: int = 1) -> Ledger:
    ledger = Ledger(connection, new_id(), turn)
    connection.execute(
        insert(game),
        statements.values(ledger.keep(row), ledger.game_id) | {"guild_id": guild_id, "turn": turn, "drawn_turn": turn},
    )
    return ledger


def count_in(connection: Connection, guild_id: int) -> int:
    return connection.execute(select(func.count()).where(game.c.guild_id == guild_id)).scalar_one()


def is_linked(connection: Connection, channel_id: int) -> bool:
    return connection.execute(select(channel.c.id).where(channel.c.id == channel_id)).first() is not None


def of_user(connection: Connection, user_id: int) -> dict[str, str]:
    """The names, by id, of the games where someone has a seat."""
    query = select(game.c.game_id, game.c.name).join(seat).where(seat.c.user_id == user_id).order_by(game.c.game_id)
    return {game_id: name.text for game_id, name in connection.execute(query)}


def absences(connection: Connection) -> Sequence[Any]:
    """Every game's id, with the time when its import began if that import is unfinished."""
    return connection.execute(select(game.c.game_id, game.c.arriving_since)).all()


def set_arriving(connection: Connection, game_id: str, since: datetime | None) -> None:
    """Mark the game as still being imported, which keeps it out of lists, or with None as complete."""
    connection.execute(update(game).where(game.c.game_id == game_id).values(arriving_since=since))


def lock_without_a_turn(connection: Connection, game_id: str) -> bool:
    """Lock a game for a write that no card shows. Returns False if the game is gone, or is being deleted."""
    statement = update(game).where(game.c.game_id == game_id, game.c.arriving_since.is_(None)).values(turn=game.c.turn)
    return connection.execute(statement).rowcount > 0
