"""Looking at a database without creating, migrating or writing to it."""

import os
import sqlite3
from contextlib import closing
from typing import TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from engine.store.connections import connected
from engine.store.engines import Work
from engine.store.errors import DatabaseTrouble, explained, unwritable
from engine.store.migrate import REVISIONS, checked_revision
from engine.store.postgres import IN_USE_LOCK
from engine.store.urls import describe, parse, sqlite_path

T = TypeVar("T")
_LOCK_NOT_AVAILABLE = "55P03"


async def look_at(url: URL, work: Work[T]) -> T:
    path, where = sqlite_path(url), describe(url)
    with explained(f"The database at {where} can't be opened"):
        if path and not path.is_file():
            raise DatabaseTrouble(f"There is no database at {where}.")
        async with connected(url) as run:
            return await run(work)


async def check(url: str) -> str:
    """Say in a sentence what starting the bot would find, or raise `DatabaseTrouble` if it couldn't start."""
    parsed = parse(url)
    path, where = sqlite_path(parsed), describe(parsed)
    if path and (why := unwritable(path)):
        raise DatabaseTrouble(f"The database at {where} can't be written: {why}.")
    new = f"There is none at {where} yet: starting the bot makes a new, empty one."
    if path and not os.path.exists(path):
        return new

    def summary(connection: Connection) -> str:
        if path and connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
            raise DatabaseTrouble(f"The database at {where} is damaged: stop the bot, and restore a backup.")
        if (revision := checked_revision(connection, where)) is None:
            return new
        games = connection.exec_driver_sql("SELECT count(*) FROM game").scalar()
        outdated = "" if revision == REVISIONS[-1] else " Starting the bot upgrades it."
        return f"{where} holds {games:,} game{'' if games == 1 else 's'}.{outdated}"

    return await look_at(parsed, summary)


def _is_alone_on_postgres(connection: Connection) -> bool:
    connection.exec_driver_sql("SET lock_timeout = '1s'")
    try:
        connection.exec_driver_sql(f"SELECT pg_advisory_lock({IN_USE_LOCK})")
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            return False
        raise
    return True


async def refuse_if_in_use(url: URL, job: str) -> None:
    """Raise `DatabaseTrouble` if a bot is running on this database.

    This tries for an exclusive lock, which can't be had while a bot has a connection open.
    """
    busy = DatabaseTrouble(f"The database at {describe(url)} is in use: stop the bot, then {job}.")
    if not (path := sqlite_path(url)):
        if not await look_at(url, _is_alone_on_postgres):
            raise busy
    elif os.path.exists(path):
        try:
            with closing(sqlite3.connect(path, timeout=1)) as alone:
                alone.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other fault is the job's to report, or to mend.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise busy from None
