"""aiosqlite, with one trip to its thread for each statement.

As SQLAlchemy drives it, a statement takes four: open a cursor, execute, fetch, close. Each costs more than the query.
"""

import sqlite3
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite

# A longer result stays in SQLite until it is asked for, so that it can be streamed.
_FIRST_ROWS = 1_000


class _Cursor(aiosqlite.Cursor):
    def __init__(self, connection: aiosqlite.Connection, cursor: sqlite3.Cursor) -> None:
        super().__init__(connection, cursor)
        self._rows: list[Any] = []
        self._finished = True

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        def run() -> list[Any]:
            return self._cursor.execute(sql, tuple(parameters or ())).fetchmany(_FIRST_ROWS)

        self._finished = False
        self._rows = await self._execute(run)  # type: ignore[no-untyped-call]
        self._finished = len(self._rows) < _FIRST_ROWS
        return self

    async def fetchone(self) -> Any:
        return next(iter(await self.fetchmany(1)), None)

    async def fetchmany(self, size: int | None = None) -> list[Any]:
        size = size or self.arraysize
        rows, self._rows = self._rows[:size], self._rows[size:]
        return rows if self._finished or len(rows) == size else [*rows, *await super().fetchmany(size - len(rows))]

    async def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return rows if self._finished else [*rows, *await super().fetchall()]

    async def close(self) -> None:
        # A statement that has run to its end holds nothing.
        if not self._finished:
            await super().close()


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path, **options: Any) -> None:
        super().__init__(partial(sqlite3.connect, path, check_same_thread=False, **options), _FIRST_ROWS)
        # As SQLAlchemy would have it: a connection left open mustn't keep the process alive.
        self._thread.daemon = True

    def cursor(self) -> _Cursor:  # type: ignore[override]
        return _Cursor(self, self._conn.cursor())

    async def commit(self) -> None:
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()
