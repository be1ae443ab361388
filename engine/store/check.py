"""Looking at a database without creating, migrating or writing to it."""

import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.engines import IN_USE_LOCK, engine_for
from engine.store.errors import DatabaseTrouble, explained, unwritable
from engine.store.migrate import REVISIONS, checked_revision
from engine.store.urls import describe, parse, sqlite_path

_LOCK_NOT_AVAILABLE = "55P03"


@asynccontextmanager
async def connected(url: URL) -> AsyncIterator[AsyncConnection]:
    path, where = sqlite_path(url), describe(url)
    with explained(f"The database at {where} can't be opened"):
        if path and not path.is_file():
            raise DatabaseTrouble(f"There is no database at {where}.")
        engine = engine_for(url, writing=False)
        try:
            async with engine.connect() as connection:
                yield connection
        finally:
            await engine.dispose()


async def check(url: str) -> str:
    """Say in a sentence what starting the bot would find, or raise `DatabaseTrouble` if it couldn't start."""
    parsed = parse(url)
    path, where = sqlite_path(parsed), describe(parsed)
    if path and (why := unwritable(path)):
        raise DatabaseTrouble(f"The database at {where} can't be written: {why}.")
    new = f"There is none at {where} yet: starting the bot makes a new, empty one."
    if path and not os.path.exists(path):
        return new
    async with connected(parsed) as connection:
        if path and (await connection.exec_driver_sql("PRAGMA quick_check")).scalar() != "ok":
            raise DatabaseTrouble(f"The database at {where} is damaged: stop the bot, and restore a backup.")
        if (revision := await connection.run_sync(checked_revision, where)) is None:
            return new
        games = (await connection.exec_driver_sql("SELECT count(*) FROM game")).scalar()
    outdated = "" if revision == REVISIONS[-1] else " Starting the bot upgrades it."
    return f"{where} holds {games:,} game{'' if games == 1 else 's'}.{outdated}"


async def refuse_if_in_use(url: URL, job: str) -> None:
    """Raise `DatabaseTrouble` if a bot is running on this database.

    This tries for an exclusive lock, which can't be had while a bot has a connection open.
    """
    busy = DatabaseTrouble(f"The database at {describe(url)} is in use: stop the bot, then {job}.")
    if not (path := sqlite_path(url)):
        async with connected(url) as connection:
            await connection.exec_driver_sql("SET lock_timeout = '1s'")
            try:
                await connection.exec_driver_sql(f"SELECT pg_advisory_lock({IN_USE_LOCK})")
            except DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
                    raise busy from None
                raise
    elif os.path.exists(path):
        try:
            with closing(sqlite3.connect(path, timeout=1)) as alone:
                alone.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other fault is the job's to report, or to mend.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise busy from None
