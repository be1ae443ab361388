"""SQLite's writes: each whole transaction on one thread, with one commit for those that are already queued."""

import asyncio
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from engine.store.engines import Work, sqlite_engine

T = TypeVar("T")
_Write = tuple[Work[Any], Future[Any]]
# Beyond this there is little left to save, and more to repeat when one of them is refused.
_MOST_IN_A_COMMIT = 12


class SqliteWriter:
    """First come, first served. No write waits for others to arrive, and none returns before its commit."""

    def __init__(self, url: URL) -> None:
        self._engine = sqlite_engine(url, writing=True)
        self._thread = ThreadPoolExecutor(1, "sqlite-writer")
        self._queue: deque[_Write] = deque()
        self._connection: Connection | None = None

    async def run(self, work: Work[T]) -> T:
        outcome: Future[T] = Future()
        self._queue.append((work, outcome))
        # After this turn of the loop, so that its other writes share the commit.
        asyncio.get_running_loop().call_soon(self._thread.submit, self._commit_queued)
        return await asyncio.wrap_future(outcome)

    async def run_alone(self, work: Work[T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._transact, work))

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._close))

    def _commit_queued(self) -> None:
        queued = [self._queue.popleft() for _ in range(min(_MOST_IN_A_COMMIT, len(self._queue)))]
        if batch := [(work, outcome) for work, outcome in queued if outcome.set_running_or_notify_cancel()]:
            self._commit(batch)

    def _commit(self, batch: list[_Write]) -> None:
        try:
            results = self._transact(lambda connection: [work(connection) for work, _ in batch])
        except BaseException as error:
            # All were rolled back. Alone, each gets its own outcome.
            for work, outcome in batch:
                if len(batch) > 1:
                    self._commit([(work, outcome)])
                else:
                    outcome.set_exception(error)
        else:
            for (_, outcome), result in zip(batch, results, strict=True):
                outcome.set_result(result)

    def _transact(self, work: Work[T]) -> T:
        connection = self._connection = self._connection or self._engine.connect()
        with connection.begin() as transaction:
            result = work(connection)
            try:
                transaction.commit()
            except BaseException:
                # SQLAlchemy doesn't roll back after a failed commit, and SQLite may have kept the transaction open.
                self._disconnect()
                raise
        return result

    def _close(self) -> None:
        if self._connection:
            # Only the last connection to close does this by itself, and a read may still be under way.
            with suppress(DBAPIError):
                self._connection.exec_driver_sql("PRAGMA wal_checkpoint").all()
        self._disconnect()

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
