"""The settings of connections: those that both databases share, and SQLite's own."""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event

T = TypeVar("T")
Work = Callable[[Connection], T]
# Connections in each pool.
READERS, WRITERS = 4, 6
# Seconds that a statement waits for a lock that another process holds.
LOCK_WAIT = 20
# With this isolation level, sqlite3 itself sends BEGIN IMMEDIATE ahead of a transaction's first write.
_SQLITE = {"timeout": LOCK_WAIT, "isolation_level": "IMMEDIATE"}
# `secure_delete`, so that what is erased doesn't linger in the file's free pages.
_PRAGMAS = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "journal_size_limit = 16777216")


def pool_options(*, writing: bool) -> dict[str, Any]:
    """Connections for reading use no transaction, so they never wait for a writer."""
    options: dict[str, Any] = {"hide_parameters": True, "max_overflow": 0, "pool_use_lifo": True}
    if writing:
        return options | {"pool_size": WRITERS}
    return options | {"pool_size": READERS, "isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}


def sqlite_engine(url: URL, *, writing: bool) -> Engine:
    # SQLite has one writer, who keeps its connection and so needs no pool.
    options = {"hide_parameters": True, "poolclass": NullPool} if writing else pool_options(writing=False)
    engine = create_engine(url, connect_args=_SQLITE, **options)
    event.listen(engine, "connect", _set_pragmas)
    if not writing:
        # Every commit empties a reader's cache, so a full-sized one only holds memory.
        event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA cache_size = -128"))
    return engine


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
