"""One connection of its own, for a job that is done outside play: a check, a migration or a move."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Protocol, TypeVar

from sqlalchemy import URL

from engine.store.engines import Work, sqlite_engine
from engine.store.postgres import postgres_engine
from engine.store.urls import sqlite_path

T = TypeVar("T")


class Run(Protocol):
    def __call__(self, work: Work[T], /) -> Awaitable[T]: ...


@asynccontextmanager
async def connected(url: URL, *, writing: bool = False) -> AsyncIterator[Run]:
    """Gives a function that runs work on the connection. When `writing`, what isn't committed is rolled back."""
    async with (_to_sqlite if sqlite_path(url) else _to_postgres)(url, writing) as run:
        yield run


@asynccontextmanager
async def _to_sqlite(url: URL, writing: bool) -> AsyncIterator[Run]:
    engine, loop = sqlite_engine(url, writing=writing), asyncio.get_running_loop()
    # One thread, so that after a cancellation the connection is closed only once its work has ended.
    with ThreadPoolExecutor(1, "sqlite-job") as thread:
        try:
            connection = await loop.run_in_executor(thread, engine.connect)
            try:
                yield lambda work: loop.run_in_executor(thread, work, connection)
            finally:
                thread.submit(connection.close)
        finally:
            thread.submit(engine.dispose)


@asynccontextmanager
async def _to_postgres(url: URL, writing: bool) -> AsyncIterator[Run]:
    engine = postgres_engine(url, writing=writing)
    try:
        async with engine.connect() as connection:
            yield connection.run_sync
    finally:
        await engine.dispose()
