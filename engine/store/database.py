"""The database, and the three ways to use it: a write, a read, a snapshot."""

import asyncio
from functools import partial
from typing import Self, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import IntegrityError

from engine.store import migrate, scrubbing
from engine.store.engines import Work
from engine.store.errors import DatabaseTrouble, explained
from engine.store.postgres import PostgresPool
from engine.store.readers import SqliteReaders
from engine.store.urls import DEFAULT_URL, describe, parse, sqlite_path
from engine.store.writer import SqliteWriter

__all__ = ["DEFAULT_URL", "Clash", "Database", "DatabaseTrouble", "Work"]

T = TypeVar("T")
# The database's own constraints refused a write.
Clash = IntegrityError


class Database:
    def __init__(self, url: URL) -> None:
        self.where = describe(url)
        self.path = sqlite_path(url)
        self.is_new = False
        self._writer = SqliteWriter(url) if self.path else PostgresPool(url, writing=True)
        self._readers = SqliteReaders(url) if self.path else PostgresPool(url, writing=False)
        self._snapshots = asyncio.Lock()

    @classmethod
    async def open(cls, url: str) -> Self:
        """Connect, creating and migrating as needed."""
        parsed = parse(url)
        with explained(f"The database at {describe(parsed)} can't be opened", sqlite_path(parsed)):
            database = cls(parsed)
            database.is_new = await migrate.upgrade(parsed)
            # From here on it has a connection, by which `move` and `restore` know that it is in use.
            await database.write(lambda _: None)
        return database

    async def close(self) -> None:
        await self._readers.close()
        await self._writer.close()

    async def write(self, work: Work[T]) -> T:
        """Run `work` in a transaction, which is committed unless it raises.

        It may be run more than once, and on another thread.
        """
        return await self._writer.run(work)

    async def read(self, work: Work[T]) -> T:
        """Run `work`, perhaps on another thread. Each statement sees what has been committed by then."""
        return await self._readers.run(work)

    async def read_one_moment(self, work: Work[T]) -> T:
        """A short read that sees nothing of what is committed while it runs."""

        def frozen(connection: Connection) -> T:
            connection.exec_driver_sql("BEGIN" if self.path else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            try:
                return work(connection)
            finally:
                # A cancellation closes the connection, and an error from using it would take the cancellation's place.
                if not connection.invalidated:
                    connection.exec_driver_sql("ROLLBACK")

        return await self.read(frozen)

    async def snapshot(self, work: Work[T]) -> T:
        """A long read that sees one moment. One runs at a time, which leaves readers for everyone else."""
        async with self._snapshots:
            return await self.read_one_moment(work)

    async def scrub(self, *, in_play: bool = True) -> None:
        """Clear what was erased or deleted out of SQLite's files. With games `in_play`, a big file is left as it is."""
        if isinstance(self._writer, SqliteWriter):
            await self._writer.run_alone(partial(scrubbing.rewrite, in_play=in_play))
            for _ in range(10):
                if await self._writer.run_alone(scrubbing.empty_log):
                    return
                await asyncio.sleep(0.1)
