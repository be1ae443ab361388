"""Holds an import's checked records until they are stored.

Each is kept as the values that the database's driver takes, so it is converted only once. They are compressed, since as
objects they would take far more memory.
"""

import asyncio
import pickle
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from sqlalchemy import Connection, Dialect, Table, insert

from engine.records.actions import Action
from engine.records.base import Row, field_names
from engine.records.kinds import ROW_KINDS
from engine.store import log, statements, terms
from engine.store.database import Database, Work
from engine.store.tables import TABLES, action

# A batch is stored in one transaction, which other games wait for.
_BATCH_BYTES = 2**19


class Spool:
    def __init__(self, dialect: Dialect) -> None:
        self._rows = {kind: _Batches(TABLES[kind], field_names(kind), dialect) for kind in ROW_KINDS}
        self._actions = _Batches(action, (*field_names(Action), "kind"), dialect)

    def add(self, record: Row | Action) -> None:
        if isinstance(record, Action):
            number, filed = terms.filing(record)
            self._actions.add(log.values(record, ""), (number, terms.contents(filed)))
        else:
            self._rows[type(record)].add(statements.values(record, ""))

    async def store(self, database: Database, game_id: str) -> None:
        """Store the records in this game, each after those that it refers to."""
        writes = (write for table in (*self._rows.values(), self._actions) for write in table.writes(game_id))
        write = await asyncio.to_thread(next, writes, None)
        while write:
            # The next batch is made ready while the database is busy with this one.
            _, write = await asyncio.gather(database.write(write), asyncio.to_thread(next, writes, None))


class _Batches:
    """One table's rows."""

    def __init__(self, table: Table, names: tuple[str, ...], dialect: Dialect) -> None:
        # The statement takes its values in the table's order, in which the game's id is first.
        columns = [column for column in table.c if column.name in names]
        self._sql = str(insert(table).compile(dialect=dialect, column_keys=["game_id", *names]))
        self._converters = {
            column.name: column.type.dialect_impl(dialect).bind_processor(dialect) for column in columns
        }
        self._full: list[bytes] = []
        self._filling = bytearray()

    def add(self, values: dict[str, Any], filed: tuple[int, terms.Contents] | None = None) -> None:
        row = [convert(values[name]) if convert else values[name] for name, convert in self._converters.items()]
        self._filling += pickle.dumps((row, filed))
        if len(self._filling) >= _BATCH_BYTES:
            self._pack()

    def writes(self, game_id: str) -> Iterator[Work[None]]:
        if self._filling:
            self._pack()
        return (self._write_of(list(_unpacked(packed)), game_id) for packed in self._full)

    def _write_of(self, batch: list[Any], game_id: str) -> Work[None]:
        rows = [(game_id, *row) for row, _ in batch]
        entries = terms.entries(filed for _, filed in batch if filed)

        def write(connection: Connection) -> None:
            # The index goes first: its one long statement needs no interpreter lock, which the next batch is using.
            terms.insert_entries(connection, game_id, entries)
            connection.exec_driver_sql(self._sql, rows)

        return write

    def _pack(self) -> None:
        self._full.append(zlib.compress(self._filling, level=1))
        self._filling.clear()


def _unpacked(packed: bytes) -> Iterator[Any]:
    """These are pickles that `add` made in this process, and never a user's bytes."""
    data = zlib.decompress(packed)
    stream = BytesIO(data)
    while stream.tell() < len(data):
        yield pickle.load(stream)
