"""The databases that tests play on."""

import asyncio

from engine.store.database import Database
from engine.store.engines import sqlite_engine
from engine.store.tables import metadata


def empty(connection):
    for table in reversed(metadata.sorted_tables):
        connection.execute(table.delete())


class InlineSqlite(Database):
    """A real SQLite file, used from the event loop's own thread.

    Handing each statement to another thread would be half of a bot test's time. Those threads are tested in
    tests/store, and by every test of the real process.
    """

    def __init__(self, url):
        super().__init__(url)
        engine = sqlite_engine(url, writing=True)
        self._for_writes, self._for_reads = engine.connect(), engine.connect()
        with self._for_writes.begin():
            self._for_writes.exec_driver_sql("PRAGMA synchronous = OFF")
        self._for_reads.execution_options(isolation_level="AUTOCOMMIT")
        self._for_reads.exec_driver_sql("PRAGMA query_only = ON")

    async def write(self, work):
        # Other tasks get a turn first, as they do while a thread works.
        await asyncio.sleep(0)
        with self._for_writes.begin():
            return work(self._for_writes)

    async def read(self, work):
        await asyncio.sleep(0)
        return work(self._for_reads)

    async def close(self):
        self._for_reads.close()
        self._for_writes.close()
        await super().close()


async def open_quickly(url):
    return await (InlineSqlite if url.startswith("sqlite") else Database).open(url)
