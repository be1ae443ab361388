"""A real database on which anything can be tried, because every change is rolled back."""

from contextlib import asynccontextmanager

from engine.store.connections import connected
from engine.store.engines import sqlite_engine
from engine.store.urls import parse


class Sandbox:
    """It stands in for `Database`, with one long transaction in which each write has a savepoint."""

    def __init__(self, run):
        self.read = self.snapshot = run
        self._writes = 0

    async def write(self, work):
        def in_a_savepoint(connection):
            connection.exec_driver_sql(f"SAVEPOINT write_{self._writes}")
            try:
                result = work(connection)
            except Exception:
                _roll_back(connection, self._writes)
                raise
            self._writes += 1
            return result

        return await self.read(in_a_savepoint)

    async def scrub(self):
        """Nothing is committed, so no file needs rewriting."""

    @asynccontextmanager
    async def rolled_back(self):
        before = self._writes
        yield
        if self._writes > before:
            self._writes = before
            await self.read(lambda connection: _roll_back(connection, before))


def _roll_back(connection, number):
    connection.exec_driver_sql(f"ROLLBACK TO SAVEPOINT write_{number}")
    connection.exec_driver_sql(f"RELEASE SAVEPOINT write_{number}")


@asynccontextmanager
async def sandbox(url):
    if url.startswith("sqlite"):
        with sqlite_engine(parse(url), writing=True).connect() as connection:
            connection.exec_driver_sql("BEGIN")

            async def run(work):
                return work(connection)

            yield Sandbox(run)
    else:
        async with connected(parse(url), writing=True) as run:
            yield Sandbox(run)
