"""Bringing a database up to date at start-up."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, inspect
from sqlalchemy.exc import OperationalError

from engine.store.connections import connected
from engine.store.copies import copy_name, copy_sqlite
from engine.store.errors import DatabaseTrouble
from engine.store.urls import describe, sqlite_path

if TYPE_CHECKING:
    from alembic.config import Config

# Every revision, oldest first. Listing them spares an up-to-date start the time and memory of importing Alembic.
REVISIONS: tuple[str, ...] = ("0001", "0002", "0003")
_ADVISORY_LOCK = 0x7477697374
log = logging.getLogger(__name__)


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    packaged = Path(__file__).with_name("migrations")
    folder = packaged if packaged.is_dir() else Path(__file__).parents[2] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


async def upgrade(url: URL) -> bool:
    """Create or migrate the database as needed, and return whether it is new."""
    if path := sqlite_path(url):
        path.parent.mkdir(parents=True, exist_ok=True)
    async with connected(url) as run:
        is_new = await run(partial(checked_revision, where=describe(url))) is None
        if path:
            # While another process is switching to WAL, this fails at once instead of waiting.
            for _ in range(50):
                with suppress(OperationalError):
                    await run(lambda connection: connection.exec_driver_sql("PRAGMA journal_mode = WAL").all())
                    break
                await asyncio.sleep(0.02)
        await run(partial(_upgrade, path=path, where=describe(url)))
    return is_new


def checked_revision(connection: Connection, where: str) -> str | None:
    """The database's revision, if it has one. One that this version doesn't know is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is not None and revision not in REVISIONS:
        raise DatabaseTrouble(
            f"The database at {where} is from a newer Twistkeeper and was left untouched: upgrade to use it."
        )
    return revision


def _upgrade(connection: Connection, path: Path | None, where: str) -> None:
    copy = None
    if path and checked_revision(connection, where) not in (None, REVISIONS[-1]):
        copy = copy_sqlite(path, copy_name(path, f"before-{REVISIONS[-1]}"))
    try:
        migrated = _migrate(connection, path is not None, where)
    except Exception:
        # Nothing was committed, and a host that restarts the bot in a loop would fill the disk with copies.
        if copy:
            copy.unlink()
        raise
    if copy and migrated:
        log.info("Backed up to %s before migrating", copy)
    elif copy:
        copy.unlink()
    connection.exec_driver_sql("COMMIT")


def _migrate(connection: Connection, sqlite: bool, where: str) -> bool:
    """Run the migrations under a lock, and leave their transaction open. Returns False if none was needed."""
    if sqlite:
        # With foreign keys on, Alembic's batch mode deletes the children of each table that it rebuilds.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # Whatever the server's default, what follows the lock has to see what was committed before it.
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
    # Another process may have migrated while this one waited for the lock.
    if checked_revision(connection, where) == REVISIONS[-1]:
        # Fails now, in words, if the file is read-only, rather than at the table's first command.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        return False
    from alembic.command import upgrade as run_migrations

    run_migrations(alembic_config(connection), "head")
    if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise DatabaseTrouble(f"Migrating the database at {where} would leave rows orphaned, so it was left as it was.")
    return True
