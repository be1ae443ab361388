"""The database, and the three ways to use it: a write, a read, a snapshot."""

import asyncio
from typing import Self, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.util import greenlet_spawn

from engine.store import migrate
from engine.store.batches import Batches, Work
from engine.store.engines import LOCK_WAIT, engine_for
from engine.store.urls import DEFAULT_URL, DatabaseTrouble, describe, parse, sqlite_path

__all__ = ["DEFAULT_URL", "Clash", "Database", "DatabaseTrouble"]

T = TypeVar("T")
# The database's own constraints refused a write.
Clash = IntegrityError


class Database:
    def __init__(self, url: URL) -> None:
        self.where = describe(url)
        self.path = sqlite_path(url)
        self.writer = engine_for(url, writing=True)
        self.reader = engine_for(url, writing=False)
        # First come, first served, and with no time limit: the pools' own queues promise neither.
        self._writing = asyncio.Semaphore(self.writer.pool.size())  # type: ignore[attr-defined]
        self._reading = asyncio.Semaphore(self.reader.pool.size())  # type: ignore[attr-defined]
        self._snapshots = asyncio.Lock()
        self._batches = Batches(self._write_alone)

    @classmethod
    async def open(cls, url: str) -> Self:
        """Connect, creating and migrating as needed."""
        parsed = parse(url)
        database = cls(parsed)
        try:
            await migrate.upgrade(parsed)
        except (OSError, ValueError, SQLAlchemyError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".") or "it did not answer"
            raise DatabaseTrouble(f"The database at {database.where} can't be opened: {cause}.") from error
        return database

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()

    async def write(self, work: Work[T]) -> T:
        """Committed if `work` returns, rolled back if it raises. After a rollback it may be run again."""
        return await (self._batches.write(work) if self.path else self._write_alone(work))

    async def _write_alone(self, work: Work[T]) -> T:
        async with self._writing:
            return await greenlet_spawn(_transact, self.writer, work)

    async def read(self, work: Work[T]) -> T:
        async with self._reading:
            return await greenlet_spawn(_transact, self.reader, work)

    async def snapshot(self, work: Work[T]) -> T:
        """A long read that sees one moment. One runs at a time, which leaves readers for everyone else."""

        def frozen(connection: Connection) -> T:
            connection.exec_driver_sql("BEGIN" if self.path else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            try:
                return work(connection)
            finally:
                _put_back(connection, "ROLLBACK")

        async with self._snapshots:
            return await self.read(frozen)

    async def scrub(self) -> None:
        """After an erasure or a deletion: SQLite's write-ahead log still holds the old pages."""

        def truncate(connection: Connection) -> bool:
            # It waits for readers while holding the write lock, so it may wait only a moment.
            connection.exec_driver_sql("PRAGMA busy_timeout = 50")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
            finally:
                _put_back(connection, f"PRAGMA busy_timeout = {LOCK_WAIT * 1000}")

        for _ in range(10 if self.path else 0):
            if await self._write_alone(truncate):
                return
            await asyncio.sleep(0.1)


def _transact(engine: AsyncEngine, work: Work[T], *, retry: bool = True) -> T:
    """All in one greenlet: `AsyncConnection` would start one for each step, and a task to close."""
    with engine.sync_engine.connect() as connection:
        try:
            result = work(connection)
        except DBAPIError as error:
            # A restarted server leaves dead connections in the pool. Nothing was committed, so repeat it.
            if not (retry and error.connection_invalidated):
                raise
        else:
            _commit(connection)
            return result
    return _transact(engine, work, retry=False)


def _put_back(connection: Connection, statement: str) -> None:
    """A cancellation closes the connection, and an error from using it then would take the cancellation's place."""
    if not connection.invalidated:
        connection.exec_driver_sql(statement)


def _commit(connection: Connection) -> None:
    try:
        connection.commit()
    except BaseException:
        # SQLAlchemy doesn't roll back after a failed commit, and SQLite may have kept the transaction open.
        connection.invalidate()
        raise
