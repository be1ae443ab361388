"""All that differs between SQLite and PostgreSQL when connecting."""

from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engine.store import trips
from engine.store.urls import DatabaseTrouble, sqlite_path

# Seconds that a statement waits for a lock that another process holds.
LOCK_WAIT = 20
# `secure_delete`, so that what is erased doesn't linger in the file's free pages.
_PRAGMAS = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "journal_size_limit = 16777216")
# Every query has its index. Left alone, PostgreSQL plans anew each time for a big game, and often picks a scan.
_PLANNING = ("plan_cache_mode = force_generic_plan", "enable_seqscan = off", "enable_bitmapscan = off", "jit = off")
# A host that vanishes mid-transaction would otherwise hold its game's lock until TCP gives up, hours later.
_ABANDONED = f"idle_in_transaction_session_timeout = '{3 * LOCK_WAIT}s'"


def engine_for(url: URL, *, writing: bool) -> AsyncEngine:
    """Readers have their own connections, and no transaction, so they never wait for a writer."""
    options: dict[str, Any] = {"hide_parameters": True, "max_overflow": 0, "pool_use_lifo": True}
    if not writing:
        options |= {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    path = sqlite_path(url)
    return _sqlite(url, path, writing, options) if path else _postgres(url, writing, options)


def _sqlite(url: URL, path: Path, writing: bool, options: dict[str, Any]) -> AsyncEngine:
    # With this isolation level, sqlite3 itself sends BEGIN IMMEDIATE ahead of a transaction's first write.
    connect = partial(trips.Connection, path, timeout=LOCK_WAIT, isolation_level="IMMEDIATE")
    engine = create_async_engine(url, pool_size=1 if writing else 4, async_creator=connect, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres(url: URL, writing: bool, options: dict[str, Any]) -> AsyncEngine:
    # asyncpg understands libpq's options (`sslmode` and the like) in a DSN, but not as SQLAlchemy would pass them.
    dsn = url.set(drivername="postgresql")
    arguments = {"dsn": dsn.render_as_string(hide_password=False), "timeout": 10, "command_timeout": 3 * LOCK_WAIT}
    try:
        engine = create_async_engine(
            "postgresql+asyncpg://", pool_size=6 if writing else 4, connect_args=arguments, **options
        )
    except ImportError:
        raise DatabaseTrouble(
            "PostgreSQL needs the postgres extra: install it with pip install '.[postgres]'."
        ) from None

    # Statements, because PgBouncer refuses unknown start-up parameters.
    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        settings = (*_PLANNING, _ABANDONED) if writing else _PLANNING
        connection.run_async(lambda raw: raw.execute(";".join(f"SET {setting}" for setting in settings)))

    return engine
