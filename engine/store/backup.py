"""Backing up, restoring, and moving to another database."""

import asyncio
import os
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection, Table, func, insert, select

from engine.store import copies
from engine.store.check import look_at, refuse_if_in_use
from engine.store.connections import Run, connected
from engine.store.copies import copy_name, copy_sqlite
from engine.store.database import Database
from engine.store.errors import DatabaseTrouble, explained
from engine.store.migrate import checked_revision
from engine.store.tables import game, installation, metadata
from engine.store.urls import describe, parse, sqlite_path

_SIDE_FILES = ("-wal", "-shm", "-journal")


def _file(url: str, tool: str) -> Path:
    path = sqlite_path(parse(url))
    if path is None:
        raise DatabaseTrouble(f"This database is PostgreSQL: use its own {tool}.")
    return path


async def _copy_file(path: Path, target: Path) -> Path:
    with explained(f"{path} can't be copied", target):
        if not path.is_file():
            raise DatabaseTrouble(f"There is no database at {path}.")
        return await asyncio.to_thread(copy_sqlite, path, target)


async def backup(url: str, target: Path | str | None) -> Path:
    """Copy the SQLite file, which is safe while the bot runs. A `target` that is a folder gets a dated file."""
    path = _file(url, "pg_dump")
    copy = copy_name(path, "backup")
    if target:
        is_folder = os.path.isdir(target) or str(target).endswith(("/", os.sep))
        copy = Path(target, copy.name if is_folder else "").resolve()
    if os.path.exists(copy):
        raise DatabaseTrouble(f"{copy} already exists: choose another name.")
    return await _copy_file(path, copy)


async def _once_a_day(path: Path, why: str) -> Path | None:
    if any(timedelta(0) <= age < timedelta(days=1) for age in copies.ages(path, rf"{why}\.db").values()):
        return None
    return await _copy_file(path, copy_name(path, why))


async def before_purge(database: Database) -> Path | None:
    """Back up before games are purged, once a day at most, and return the new copy if one was made.

    A game that is purged has been idle for weeks, so an earlier copy from today has all of it.
    """
    return await _once_a_day(database.path, "before-purge") if database.path else None


async def daily(path: Path, kept: int) -> Path | None:
    """Make today's copy if it is due, and delete the automatic copies that are too many or too old."""
    try:
        return await _once_a_day(path, "daily") if kept else None
    finally:
        # An hour early, since this is called hourly.
        limit = copies.LIFETIME - timedelta(hours=1)
        expired = [copy for copy, age in copies.ages(path, copies.AUTOMATIC).items() if age > limit]
        for copy in (*expired, *list(copies.ages(path, r"daily\.db"))[kept:]):
            copy.unlink(missing_ok=True)


async def restore(url: str, source: Path) -> Path | None:
    """Replace the database with a backup, and return where the replaced one was kept."""
    path = _file(url, "pg_restore")
    if source.resolve() == path:
        raise DatabaseTrouble("That file is the database itself: name a backup.")

    def is_a_backup(connection: Connection) -> bool:
        intact = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
        return intact and checked_revision(connection, str(source)) is not None

    if not await look_at(parse(url).set(database=str(source)), is_a_backup):
        raise DatabaseTrouble(f"{source} is damaged, or isn't a Twistkeeper backup. Nothing was changed.")
    # Copied first: a full disk must not leave the bot with no database, and so with a new, empty one.
    ready = await _copy_file(source, path.with_name(f"{path.name}.restoring"))
    try:
        await refuse_if_in_use(parse(url), "restore")
        with explained(f"{path} can't be replaced", copy_name(path, "replaced")):
            kept = _set_aside(path)
            ready.replace(path)
    finally:
        ready.unlink(missing_ok=True)
    return kept


def _set_aside(path: Path) -> Path | None:
    """Put the database among the backups. It is moved and not copied, since it may be too damaged to read."""
    if not path.exists():
        # The log of a deleted database would be played into the restored one.
        for suffix in _SIDE_FILES:
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        return None
    kept = copy_name(path, "replaced")
    kept.parent.mkdir(exist_ok=True)
    for suffix in ("", *_SIDE_FILES):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept


async def move(url: str, target_url: str) -> int:
    """Copy everything into an empty database, in one transaction, and return the number of rows."""
    old, new = parse(url), parse(target_url, "The URL to move to")
    if (path := sqlite_path(old)) and not os.path.isfile(path):
        raise DatabaseTrouble(f"There is no database at {path}.")
    for either in (old, new):
        await refuse_if_in_use(either, "move")
    await (await Database.open(target_url)).close()
    with explained("Nothing was moved"):
        async with connected(new, writing=True) as target:
            if await target(lambda into: into.scalar(select(func.count()).select_from(game))):
                raise DatabaseTrouble(f"The database at {describe(new)} already holds games: move into an empty one.")
            await (await Database.open(url)).close()
            # In a transaction, since PostgreSQL gives a result in batches only in one.
            async with connected(old, writing=True) as source:
                await target(lambda into: into.execute(installation.delete()))
                copied = sum([await _copy(table, source, target) for table in metadata.sorted_tables])
            await target(Connection.commit)
    return copied


async def _copy(table: Table, source: Run, target: Run) -> int:
    result = await source(lambda reading: reading.execute(select(table), execution_options={"yield_per": 1000}))
    copied = 0
    while batch := await source(lambda _: [dict(row) for row in result.mappings().fetchmany()]):
        await target(lambda into: into.execute(insert(table), batch))
        copied += len(batch)
    return copied
