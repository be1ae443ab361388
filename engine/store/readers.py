"""SQLite's reads: each whole read is one call to a thread, however many statements it has."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import URL, event

from engine.store.engines import READERS, Work, sqlite_engine
from engine.store.errors import DatabaseTrouble

T = TypeVar("T")


class SqliteReaders:
    def __init__(self, url: URL) -> None:
        self._engine = sqlite_engine(url, writing=False)
        self._threads = ThreadPoolExecutor(READERS, "sqlite-reader")
        self._closed = False
        event.listen(self._engine, "before_cursor_execute", self._refuse_if_closed)

    async def run(self, work: Work[T]) -> T:
        return await asyncio.wrap_future(self._threads.submit(self._read, work))

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._threads.shutdown)
        self._engine.dispose()

    def _read(self, work: Work[T]) -> T:
        with self._engine.connect() as connection:
            return work(connection)

    def _refuse_if_closed(self, *_: object) -> None:
        """A thread can't be cancelled, so this is what keeps a long export from holding up a shutdown."""
        if self._closed:
            raise DatabaseTrouble("The database is closed.")
