"""PostgreSQL's connections, which are driven from the event loop."""

import asyncio
import ssl
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError

from engine.store.engines import LOCK_WAIT, READERS, WRITERS, Work, pool_options
from engine.store.errors import DatabaseTrouble

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

T = TypeVar("T")
# An advisory lock that every connection to PostgreSQL shares.
IN_USE_LOCK = 0x7477697375
# Left alone, PostgreSQL may read a game's whole log for one page: 730 rows in `test_cost.py`, against under 250.
# A scan that is still needed then looks so costly that PostgreSQL would compile it first, unless JIT is off.
_PLANNING = ("enable_seqscan = off", "enable_bitmapscan = off", "jit = off")
# A host that vanishes mid-transaction would otherwise hold its game's lock until TCP gives up, hours later.
_ABANDONED = f"idle_in_transaction_session_timeout = '{3 * LOCK_WAIT}s'"


class PostgresPool:
    def __init__(self, url: URL, *, writing: bool) -> None:
        self._engine, self._writing = postgres_engine(url, writing=writing), writing
        # First come, first served, and with no time limit: the engine's own queue promises neither.
        self._free = asyncio.Semaphore(WRITERS if writing else READERS)

    async def run(self, work: Work[T]) -> T:
        async with self._free, self._engine.connect() as connection:
            return await connection.run_sync(self._transact, work)

    async def close(self) -> None:
        await self._engine.dispose()

    def _transact(self, connection: Connection, work: Work[T]) -> T:
        try:
            result = work(connection)
        except DBAPIError as error:
            # A restarted server leaves dead connections in the pool. Nothing was committed, so repeat it.
            if not error.connection_invalidated:
                raise
            connection.rollback()
            result = work(connection)
        if self._writing:
            connection.commit()
        return result


def postgres_engine(url: URL, *, writing: bool) -> "AsyncEngine":
    # Imported here because it loads SQLAlchemy's ORM, which a bot on SQLite has no use for.
    from sqlalchemy.ext.asyncio import create_async_engine

    # asyncpg understands libpq's options (`sslmode` and the like) in a DSN, but not as SQLAlchemy would pass them.
    dsn = url.set(drivername="postgresql")
    arguments = {"dsn": dsn.render_as_string(hide_password=False), "timeout": 10, "command_timeout": 3 * LOCK_WAIT}
    if url.query.get("sslrootcert") == "system":
        # asyncpg would take it for a file's name. As in libpq, it checks the server's name too.
        arguments["ssl"] = context = ssl.create_default_context()
        if certificate := url.normalized_query.get("sslcert"):
            context.load_cert_chain(*certificate, *url.normalized_query.get("sslkey", ()))
    try:
        engine = create_async_engine("postgresql+asyncpg://", connect_args=arguments, **pool_options(writing=writing))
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
