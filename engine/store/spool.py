"""Holds an import's checked records until they are stored.

Each is kept as the values that the database's driver takes, so it is converted only once. They are compressed, since as
objects they would take far more memory.
"""

import pickle
import zlib
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from sqlalchemy import Connection, Dialect, Table, insert

from engine.records.actions import Action
from engine.records.base import Row, field_names
from engine.records.kinds import ROW_KINDS
from engine.store import log, statements, terms
from engine.store.engines import Work
from engine.store.tables import TABLES, action

# A batch is stored in one transaction, which other games wait for.
_BATCH_BYTES = 2**18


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

    def batches(self, game_id: str) -> Iterator[Work[None]]:
        """The writes that store the records in this game, each record after those that it refers to."""
        for batches in (*self._rows.values(), self._actions):
            for packed in batches.packed():
                yield partial(batches.write, game_id=game_id, packed=packed)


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

    def packed(self) -> list[bytes]:
        if self._filling:
            self._pack()
        return self._full

    def write(self, connection: Connection, game_id: str, packed: bytes) -> None:
        entries = list(_unpacked(packed))
        connection.exec_driver_sql(self._sql, [(game_id, *row) for row, _ in entries])
        terms.add_contents(connection, game_id, (filed for _, filed in entries if filed))

    def _pack(self) -> None:
        self._full.append(zlib.compress(self._filling, level=1))
        self._filling.clear()


def _unpacked(packed: bytes) -> Iterator[Any]:
    """These are pickles that `add` made in this process, and never a user's bytes."""
    data = zlib.decompress(packed)
    stream = BytesIO(data)
    while stream.tell() < len(data):
        yield pickle.load(stream)
