"""Creating a game in the database, and finding, locking and loading one."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, and_, bindparam, func, insert, select, true, update

from engine.records import rows
from engine.records.base import new_id, once
from engine.records.rows import Game, Seat, Session
from engine.store import party, statements
from engine.store.ledger import Ledger
from engine.store.party import JoinedRows, Party
from engine.store.secrecy import known_rows
from engine.store.tables import channel, effect, game, plot, presence, seat, session

_HERE = func.coalesce(
    *(
        select(channel.c.game_id).where(channel.c.id == bindparam(place)).scalar_subquery()
        for place in ("here", "parent")
    )
)
_NAMED = bindparam("named", type_=game.c.game_id.type)
_ROWS = JoinedRows(Game, Session, *party.KINDS)
_OPEN_PLOTS = {"state": rows.PlotState.OPEN}


def _locking(which: sa.ColumnElement[Any]) -> sa.Executable:
    """The statement that locks a game and counts its turn.

    It is separate from the load. Joined to that, PostgreSQL would take the lock and then read stale rows.
    """
    return (
        update(game).where(game.c.game_id == which).values(turn=game.c.turn + 1).returning(game.c.game_id, game.c.turn)
    )


_LOCK_HERE, _LOCK_NAMED = _locking(_HERE), _locking(_NAMED)


@once
def _loading(dialect: str, *, by_id: bool, everyone: bool, locked: bool) -> sa.Executable:
    """The one query that loads what most commands need: the game, its session, and the caller or `everyone`."""
    which = _NAMED if by_id else _HERE
    # Looked up apart. Given them by the join, PostgreSQL may read every scene and purse that the game has had.
    running = session.alias("running")
    number, main_scene = (
        select(column).where(running.c.game_id == which, running.c.ended_at.is_(None)).scalar_subquery()
        for column in (running.c.number, running.c.scene)
    )
    start = game.outerjoin(session, and_(session.c.game_id == game.c.game_id, session.c.ended_at.is_(None)))
    seats = true() if everyone else seat.c.user_id == bindparam("user")
    query = select(*_ROWS.columns, game.c.game_id).select_from(party.joined(start, seats, number, main_scene))
    if not everyone:
        placed, named = presence.alias("placed"), seat.alias("named")
        as_object = func.json_group_object if dialect == "sqlite" else func.json_object_agg
        query = query.add_columns(
            select(func.count()).where(placed.c.game_id == which, placed.c.session == number).label("apart"),
            select(sa.cast(as_object(named.c.id, named.c.name), sa.Text))
            .where(named.c.game_id == which)
            .label("names"),
        )
    if locked:
        # Most spends and gains need these two counts, and a column costs less than a statement.
        open_plots = select(func.count()).select_from(plot).filter_by(game_id=which, **_OPEN_PLOTS)
        query = query.add_columns(
            select(func.count())
            .where(effect.c.game_id == which, effect.c.state == rows.EffectState.OPEN)
            .label("open_effects"),
            open_plots.where(known_rows(rows.Plot)).label("open_plots"),
        )
    return query.where(game.c.game_id == which)


def open_here(
    connection: Connection, channel_id: int, parent_id: int | None, *, lock: bool, user_id: int | None = None
) -> Ledger | None:
    """The game of a channel or thread, or else of the thread's parent. See `open_game` for `user_id`."""
    place = {"here": channel_id, "parent": parent_id}
    return _lock(connection, _LOCK_HERE, place, user_id) if lock else _load(connection, place, user_id)


def open_game(connection: Connection, game_id: str, *, lock: bool, user_id: int | None = None) -> Ledger | None:
    """Given a `user_id`, that person is loaded now and the others when they are needed. Otherwise all are."""
    named = {"named": game_id}
    return _lock(connection, _LOCK_NAMED, named, user_id) if lock else _load(connection, named, user_id)


def _lock(
    connection: Connection, statement: sa.Executable, where: dict[str, Any], user_id: int | None
) -> Ledger | None:
    locked = connection.execute(statement, where).first()
    return _load(connection, {"named": locked.game_id}, user_id, locked.turn) if locked else None


def _load(connection: Connection, where: dict[str, Any], user_id: int | None, turn: int = 0) -> Ledger | None:
    statement = _loading(connection.dialect.name, by_id="named" in where, everyone=user_id is None, locked=turn > 0)
    result = connection.execute(statement, where | {"user": user_id}).all()
    if not result:
        return None
    first, found = result[0], list(_ROWS.rows_in(result))
    people = Party(connection, first.game_id, next((row for row in found if isinstance(row, Session)), None))
    ledger = Ledger(connection, first.game_id, people, turn)
    ledger.keep_all(found)
    if user_id is None:
        people.is_whole = True
    else:
        people.seat_ids = {row.id for row in found if isinstance(row, Seat)}
        people.names = json.loads(first.names or "{}")
        if first.apart:
            # Which scenes are running depends on where everyone is.
            ledger.load_party()
    if turn:
        ledger.counts_at_start[rows.OPEN_EFFECTS] = first.open_effects
        ledger.keep_count(rows.Plot, _OPEN_PLOTS, first.open_plots)
    return ledger


def create(connection: Connection, guild_id: int, row: Game, turn: int = 1) -> Ledger:
    game_id = new_id()
    ledger = Ledger(connection, game_id, Party(connection, game_id), turn)
    ledger.party.is_whole = True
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
