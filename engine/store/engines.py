"""Connecting to SQLite and to PostgreSQL, with the settings that each needs."""

import sqlite3
import ssl
from typing import Any

from sqlalchemy import URL, Engine, NullPool, create_engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engine.store.errors import DatabaseTrouble
from engine.store.urls import sqlite_path

# Connections in each pool.
READERS, WRITERS = 4, 6
# Seconds that a statement waits for a lock that another process holds.
LOCK_WAIT = 20
# An advisory lock that every connection to PostgreSQL shares.
IN_USE_LOCK = 0x7477697375
# With this isolation level, sqlite3 itself sends BEGIN IMMEDIATE ahead of a transaction's first write.
_SQLITE = {"timeout": LOCK_WAIT, "isolation_level": "IMMEDIATE"}
# `secure_delete`, so that what is erased doesn't linger in the file's free pages.
_PRAGMAS = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "journal_size_limit = 16777216")
# Left alone, PostgreSQL may read a game's whole log for one page: 730 rows in `test_cost.py`, against under 250.
# A scan that is still needed then looks so costly that PostgreSQL would compile it first, unless JIT is off.
_PLANNING = ("enable_seqscan = off", "enable_bitmapscan = off", "jit = off")
# A host that vanishes mid-transaction would otherwise hold its game's lock until TCP gives up, hours later.
_ABANDONED = f"idle_in_transaction_session_timeout = '{3 * LOCK_WAIT}s'"


def engine_for(url: URL, *, writing: bool) -> AsyncEngine:
    """A pool of connections. Those for reading use no transaction, so they never wait for a writer."""
    options: dict[str, Any] = {"hide_parameters": True, "max_overflow": 0, "pool_use_lifo": True}
    options["pool_size"] = WRITERS if writing else READERS
    if not writing:
        options |= {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    if not (path := sqlite_path(url)):
        return _postgres(url, writing, options)
    engine = create_async_engine(url, connect_args=_SQLITE, **options)
    # Fail here first: after aiosqlite fails to open a file, its thread can outlive the loop and print a traceback.
    event.listen(engine.sync_engine, "do_connect", lambda *_: sqlite3.connect(path).close())
    event.listen(engine.sync_engine, "connect", _set_pragmas)
    return engine


def sqlite_writing_engine(url: URL) -> Engine:
    engine = create_engine(url.set(drivername="sqlite"), connect_args=_SQLITE, poolclass=NullPool, hide_parameters=True)
    event.listen(engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _postgres(url: URL, writing: bool, options: dict[str, Any]) -> AsyncEngine:
    # asyncpg understands libpq's options (`sslmode` and the like) in a DSN, but not as SQLAlchemy would pass them.
    dsn = url.set(drivername="postgresql")
    arguments = {"dsn": dsn.render_as_string(hide_password=False), "timeout": 10, "command_timeout": 3 * LOCK_WAIT}
    if url.query.get("sslrootcert") == "system":
        # asyncpg would take it for a file's name. As in libpq, it checks the server's name too.
        arguments["ssl"] = context = ssl.create_default_context()
        if certificate := url.normalized_query.get("sslcert"):
            context.load_cert_chain(*certificate, *url.normalized_query.get("sslkey", ()))
    try:
        engine = create_async_engine("postgresql+asyncpg://", connect_args=arguments, **options)
    except ImportError:
        raise DatabaseTrouble(
            "PostgreSQL needs the postgres extra: install it with pip install '.[postgres]'."
        ) from None

    # Statements, because PgBouncer refuses unknown start-up parameters.
    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        settings = (*_PLANNING, _ABANDONED) if writing else _PLANNING
        script = "".join(f"SET {setting};" for setting in settings) + f"SELECT pg_advisory_lock_shared({IN_USE_LOCK})"
        connection.run_async(lambda raw: raw.execute(script))

    return engine
