"""Removes erased text from SQLite's files, which keep old copies of rows after those have been deleted."""

import logging

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from engine.store import installation
from engine.store.engines import LOCK_WAIT

# Rewriting holds every game's writes for about 10 ms a megabyte, so a larger file waits for the next start.
MOST_BYTES_IN_PLAY = 32_000_000
# Kept while nothing has been erased since the last rewrite. A file from the first release lacks it, and is rewritten.
_CLEAN = "rewritten"
log = logging.getLogger(__name__)


def request_rewrite(connection: Connection) -> None:
    """Note that the file needs rewriting. Call it in the transaction that erases, so that a crash can't lose it."""
    installation.forget(connection, _CLEAN)


def rewrite(connection: Connection, *, in_play: bool) -> None:
    """Rebuild the file, if anything has been erased since the last time.

    SQLite leaves copies behind when it moves rows between pages, and `secure_delete` misses those.
    """
    if installation.recall(connection, _CLEAN):
        return
    if _bytes_used(connection) > MOST_BYTES_IN_PLAY:
        if in_play:
            log.info("Scraps of erased text may be left in the database file. The next start removes them")
            return
        log.info("Rewriting the database file to remove erased text, which takes about 10 s for each GB")
    try:
        connection.exec_driver_sql("VACUUM")
    except DBAPIError as error:
        log.warning("The database file couldn't be rewritten, which will be tried again: %s", error.orig)
    else:
        installation.remember(connection, _CLEAN, "yes")


def empty_log(connection: Connection) -> bool:
    """Empty the write-ahead log, which holds old pages. Returns False if a reader still needs it."""
    # It waits for readers while holding the write lock, so it may wait only a moment.
    connection.exec_driver_sql("PRAGMA busy_timeout = 50")
    try:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000}")


def _bytes_used(connection: Connection) -> int:
    pages, free, size = (
        int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size
