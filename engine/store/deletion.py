"""Deleting a game in small transactions, so that other games never wait long for it."""

import time
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, Executable, Table, bindparam, delete, select, tuple_, update

from engine.records.base import once
from engine.store import games, scrubbing
from engine.store.database import Database
from engine.store.tables import channel, erasure, metadata, seat

# A transaction deletes so many rows at a time, for so long: a row can hold megabytes.
ROWS = 50
SECONDS = 0.03
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def begin(connection: Connection, game_id: str) -> None:
    """Put the game out of everyone's reach, for `finish` to delete.

    It is marked as an abandoned import, so that the hourly upkeep deletes it if the bot crashes before then.
    """
    games.set_arriving(connection, game_id, _LONG_AGO)
    connection.execute(update(seat).where(seat.c.game_id == game_id).values(user_id=None))
    for table in (channel, erasure):
        connection.execute(delete(table).where(table.c.game_id == game_id))


async def finish(database: Database, game_id: str) -> None:
    while await database.write(partial(_delete_batch, game_id=game_id)):
        pass


def _delete_batch(connection: Connection, game_id: str) -> bool:
    """Delete some of the game's rows, and return whether there may be more.

    Rows go before those that they refer to, so that no foreign key has anything left to check.
    """
    deadline = time.monotonic() + SECONDS
    for table in reversed(metadata.sorted_tables):
        while "game_id" in table.c and _delete_some(connection, table, game_id):
            if time.monotonic() >= deadline:
                return True
    scrubbing.request_rewrite(connection)
    return False


def _delete_some(connection: Connection, table: Table, game_id: str) -> bool:
    find, remove = _statements(table)
    keys = connection.execute(find, {"game": game_id}).all()
    if keys:
        connection.execute(remove, {"game": game_id} | {f"last_{n}": value for n, value in enumerate(keys[-1])})
    return bool(keys)


@once
def _statements(table: Table) -> tuple[Executable, Executable]:
    ours = table.c.game_id == bindparam("game")
    key = [column for column in table.primary_key if column.name != "game_id"] or [table.c.game_id]
    last = (bindparam(f"last_{n}", type_=column.type) for n, column in enumerate(key))
    return select(*key).where(ours).order_by(*key).limit(ROWS), delete(table).where(ours, tuple_(*key) <= tuple_(*last))
