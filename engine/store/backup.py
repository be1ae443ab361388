"""Backing up, restoring, and moving to another database."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from sqlalchemy import Connection, func, insert, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.copies import copy_name, copy_sqlite
from engine.store.database import Database
from engine.store.engines import engine_for
from engine.store.migrate import checked_revision
from engine.store.tables import game, installation, metadata
from engine.store.urls import DatabaseTrouble, parse, sqlite_path

_SIDE_FILES = ("-wal", "-shm", "-journal")


def _file(url: str, tool: str) -> Path:
    path = sqlite_path(parse(url))
    if path is None:
        raise DatabaseTrouble(f"This database is PostgreSQL: use its own {tool}.")
    return path


@asynccontextmanager
async def _connected(path: Path) -> AsyncIterator[AsyncConnection]:
    """To a file as it is, without creating or migrating it."""
    if not path.is_file():
        raise DatabaseTrouble(f"There is no database at {path}.")
    engine = engine_for(parse("sqlite:///_").set(database=str(path)), writing=False)
    try:
        async with engine.connect() as connection:
            yield connection
    except (OSError, SQLAlchemyError) as error:
        raise DatabaseTrouble(f"{path} can't be copied: {getattr(error, 'orig', error)}.") from error
    finally:
        await engine.dispose()


async def backup(url: str, target: Path | None) -> Path:
    """Safe while the bot runs."""
    path = _file(url, "pg_dump")
    if target is None or target.is_dir():
        name = copy_name(path, "backup")
        target = target / name.name if target else name
    if target.exists():
        raise DatabaseTrouble(f"{target} already exists: choose another name.")
    async with _connected(path) as connection:
        return await connection.run_sync(copy_sqlite, target.resolve())


async def restore(url: str, source: Path) -> Path | None:
    """Replace the database with a backup, and return where the replaced one was kept."""
    path = _file(url, "pg_restore")
    if source.resolve() == path:
        raise DatabaseTrouble("That file is the database itself: name a backup.")
    async with _connected(source) as connection:
        intact = (await connection.exec_driver_sql("PRAGMA quick_check")).scalar() == "ok"
        if not intact or await connection.run_sync(checked_revision, str(source)) is None:
            raise DatabaseTrouble(f"{source} is damaged, or isn't a Twistkeeper backup. Nothing was changed.")
        # Copied first: a full disk must not leave the bot with no database, and so with a new, empty one.
        ready = await connection.run_sync(copy_sqlite, path.with_name(f"{path.name}.restoring"))
        try:
            kept = _set_aside(path)
            ready.replace(path)
        finally:
            ready.unlink(missing_ok=True)
    return kept


def _set_aside(path: Path) -> Path | None:
    """Moved rather than copied, since it may be too damaged to read."""
    if not path.exists():
        # The log of a deleted database would be played into the restored one.
        for suffix in _SIDE_FILES:
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        return None
    try:
        with closing(sqlite3.connect(path, timeout=1)) as connection:
            # Leaving WAL mode takes the file's only connection, so this tells whether a bot has it open.
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise DatabaseTrouble("The database is in use: stop the bot, then restore.") from None
    kept = copy_name(path, "replaced")
    kept.parent.mkdir(exist_ok=True)
    for suffix in ("", *_SIDE_FILES):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept


async def move(url: str, target_url: str) -> int:
    """Copy everything into an empty database, in one transaction, and return the number of rows."""
    if (path := sqlite_path(parse(url))) and not path.is_file():
        raise DatabaseTrouble(f"There is no database at {path}.")
    source, target = await Database.open(url), await Database.open(target_url)
    engine = engine_for(parse(target_url), writing=True)
    try:
        async with engine.begin() as connection:
            into = connection.sync_connection
            assert into is not None
            if await connection.scalar(select(func.count()).select_from(game)):
                raise DatabaseTrouble(f"The database at {target.where} already holds games: move into an empty one.")
            return await source.snapshot(lambda reading: _copy(reading, into))
    except (OSError, SQLAlchemyError) as error:
        raise DatabaseTrouble(f"Nothing was moved: {getattr(error, 'orig', error)}.") from error
    finally:
        await source.close()
        await engine.dispose()


def _copy(source: Connection, target: Connection) -> int:
    copied = 0
    target.execute(installation.delete())
    for table in metadata.sorted_tables:
        for batch in source.execute(select(table), execution_options={"yield_per": 1000}).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])
            copied += len(batch)
    return copied
