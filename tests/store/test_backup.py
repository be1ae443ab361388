import asyncio
import errno
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from engine.store.backup import backup, before_purge, daily, move, restore
from engine.store.database import Database, DatabaseTrouble
from engine.store.tables import metadata
from tests.faults.audit import books, query
from tests.support.table import Table


async def everything(url):
    """Typed, since SQLite and PostgreSQL hand back times and booleans differently."""
    database = await Database.open(url)
    try:
        return await database.read(
            lambda connection: {
                name: set(connection.execute(table.select())) for name, table in metadata.tables.items()
            }
        )
    finally:
        await database.close()


@pytest.fixture
def played(played_file, tmp_path):
    return f"sqlite:///{shutil.copy(played_file, tmp_path / 'twistkeeper.db')}"


def edit(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


async def test_a_backup_made_while_the_bot_writes_is_whole_and_holds_all_that_was_confirmed(sqlite_url, tmp_path):
    async with Table(sqlite_url) as table:
        await table.begin()
        confirmed, copies = 0, []

        async def back_up():
            while confirmed < 20:
                # In a thread, as another process would be.
                copies.append((confirmed, await asyncio.to_thread(asyncio.run, backup(sqlite_url, None))))

        copying = asyncio.create_task(back_up())
        for amount in (-1, 1) * 10:
            await table.gm.does("gm twists", character="party", amount=amount)
            confirmed += 1
        await copying

    assert any(0 < before < 20 for before, _ in copies)
    for before, copy in copies:
        found = await books(f"sqlite:///{copy}")
        assert len(found.moves) >= 4 + before
        assert (copy.parent, copy.stat().st_mode & 0o777) == (tmp_path / "backups", 0o600)


async def test_a_restore_brings_back_the_backup_and_keeps_what_it_replaced(played, tmp_path):
    then, copy = await everything(played), await backup(played, tmp_path / "copy.db")
    edit(tmp_path / "twistkeeper.db", "UPDATE purse SET twists = 1")
    since = await everything(played)

    kept = await restore(played, copy)
    assert (await everything(played), await everything(f"sqlite:///{kept}")) == (then, since)
    assert then != since


async def test_a_restore_replaces_a_database_too_damaged_to_open(played, tmp_path):
    then, copy = await everything(played), await backup(played, None)
    (tmp_path / "twistkeeper.db").write_bytes(b"rubble" * 1000)
    assert (await restore(played, copy)).read_bytes() == b"rubble" * 1000
    assert await everything(played) == then


async def test_the_log_of_a_deleted_database_is_not_played_into_a_restored_one(played, tmp_path):
    then, copy, path = await everything(played), await backup(played, None), tmp_path / "twistkeeper.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("UPDATE purse SET twists = 1; DELETE FROM action; DELETE FROM effect;")
        shutil.copy(f"{path}-wal", tmp_path / "left")
    path.unlink()
    (tmp_path / "left").rename(f"{path}-wal")

    assert await restore(played, copy) is None
    assert await query(played, "PRAGMA integrity_check") == [[("ok",)]]
    assert await everything(played) == then


async def test_a_restore_that_runs_out_of_disk_leaves_the_database_in_place(played, monkeypatch):
    then, copy = await everything(played), await backup(played, None)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(DatabaseTrouble, match="No space"):
        await restore(played, copy)
    assert await everything(played) == then


async def test_a_restore_is_refused_while_the_bot_runs(sqlite_url, tmp_path):
    async with Table(sqlite_url) as table:
        copy = await backup(sqlite_url, None)
        await table.begin()
        with pytest.raises(DatabaseTrouble, match="stop the bot"):
            await restore(sqlite_url, copy)
        assert await table.alice.twists() == 8
    assert list(tmp_path.glob("*.restoring")) == []


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (Path.unlink, "no database at"),
        (lambda copy: copy.write_bytes(b""), "isn't a Twistkeeper backup"),
        (lambda copy: copy.write_bytes(b"rubble" * 1000), "not a database"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:50_000]), "malformed|damaged"),
        (lambda copy: edit(copy, "UPDATE alembic_version SET version_num = 'later'"), "newer Twistkeeper"),
    ],
    ids=["missing", "empty", "no database", "cut short", "newer"],
)
async def test_a_bad_backup_replaces_nothing(sqlite_url, tmp_path, spoil, why):
    spoil(copy := await backup(sqlite_url, None))
    before = (tmp_path / "twistkeeper.db").read_bytes()
    with pytest.raises(DatabaseTrouble, match=why):
        await restore(sqlite_url, copy)
    assert (tmp_path / "twistkeeper.db").read_bytes() == before


async def test_a_backup_overwrites_nothing(sqlite_url, tmp_path):
    with pytest.raises(DatabaseTrouble, match="already exists"):
        await backup(sqlite_url, tmp_path / "twistkeeper.db")


@pytest.mark.parametrize(("job", "tool"), [(backup, "pg_dump"), (restore, "pg_restore")])
async def test_postgresql_is_pointed_to_its_own_tools(postgres_url, tmp_path, job, tool):
    with pytest.raises(DatabaseTrouble, match=tool):
        await job(postgres_url, tmp_path / "copy.db")


async def test_a_game_moves_to_postgresql_and_back_unchanged(played, postgres, tmp_path):
    there, back, before = postgres.new_database(), f"sqlite:///{tmp_path}/back.db", await everything(played)
    rows = sum(map(len, before.values()))
    assert [await move(played, there), await move(there, back)] == [rows, rows]
    assert [await everything(url) for url in (played, there, back)] == [before] * 3
    assert all(held for name, held in before.items() if name != "installation")


async def test_play_goes_on_after_a_move_and_can_undo_what_came_before(sqlite_url, postgres):
    async with Table(sqlite_url) as table:
        await table.begin()
        spend = await table.alice.does("plot-immunity", hazard="Vacuum", through="Nanotech")
        await table.env.bot.outbox.flush()
        await table.database.close()
        table.url = postgres.new_database()
        await move(sqlite_url, table.url)
        await table.restart()
        assert await table.alice.twists() == 3
        assert (await table.alice.click(spend, "Undo")).twists == 8


async def test_a_move_never_mixes_two_databases(played, blank_url):
    await move(played, blank_url)
    with pytest.raises(DatabaseTrouble, match="already holds games"):
        await move(played, blank_url)
    assert await query(blank_url, "SELECT count(*) FROM game") == [[(1,)]]


@pytest.mark.parametrize("running", ["source", "target"])
async def test_a_move_is_refused_until_the_bot_has_stopped(blank_url, sqlite_url, running):
    urls = (blank_url, sqlite_url) if running == "source" else (sqlite_url, blank_url)
    database = await Database.open(blank_url)
    with pytest.raises(DatabaseTrouble, match=f"{database.where} is in use: stop the bot, then move"):
        await move(*urls)
    await database.close()
    assert await move(*urls) == 0


@pytest.mark.parametrize("target", ["new.db", "sqlite://", "mysql://127.0.0.1/games", "postgres://me:p@ss@127.0.0.1/x"])
async def test_a_bad_url_to_move_to_is_not_blamed_on_the_setting(sqlite_url, target):
    with pytest.raises(DatabaseTrouble, match=r"^The URL to move to"):
        await move(sqlite_url, target)


async def test_no_copy_carries_a_mark_for_purging(played, tmp_path):
    marked, path = "SELECT count(removed_at) FROM game", tmp_path / "twistkeeper.db"
    edit(path, "UPDATE game SET removed_at = '2020-01-01 00:00:00'")
    copy, by_hand = await backup(played, None), shutil.copy(path, tmp_path / "by hand.db")
    assert [await query(url, marked) for url in (played, f"sqlite:///{copy}")] == [[[(1,)]], [[(0,)]]]
    await restore(played, by_hand)
    assert await query(played, marked) == [[(0,)]]


def old_copy(folder, days, ending, stem="twistkeeper"):
    copy = folder / f"backups/{stem}-{datetime.now(UTC) - timedelta(days=days):%Y%m%d-%H%M%S}-00ab-{ending}"
    copy.parent.mkdir(exist_ok=True)
    copy.touch()
    return copy


async def test_a_backup_is_made_once_a_day_and_the_newest_few_are_kept(played, tmp_path):
    older = [old_copy(tmp_path, days, "daily.db") for days in (1.1, 2.1, 3.1)]
    today, again = [await daily(tmp_path / "twistkeeper.db", 3) for _ in range(2)]
    assert (again, set(tmp_path.glob("backups/*"))) == (None, {today, *older[:2]})
    assert await everything(f"sqlite:///{today}") == await everything(played)


@pytest.mark.parametrize("kept", [0, 7])
async def test_every_automatic_copy_and_no_other_is_gone_within_a_week(sqlite_url, tmp_path, kept):
    for ending in ("daily.db", "before-purge.db", "before-0002.db", "daily.db.0123abcd.partial"):
        old_copy(tmp_path, 6.99, ending)
    spared = {
        old_copy(tmp_path, 6, "before-purge.db"),
        old_copy(tmp_path, 90, "backup.db"),
        old_copy(tmp_path, 90, "replaced.db"),
        old_copy(tmp_path, 90, "daily.db", stem="twistkeeper-test"),
    }
    today = await daily(tmp_path / "twistkeeper.db", kept)
    assert set(tmp_path.glob("backups/*")) - spared == ({today} if kept else set())
    assert all(copy.exists() for copy in spared)


async def test_a_backup_that_fails_replaces_none(sqlite_url, tmp_path):
    good = old_copy(tmp_path, 2, "daily.db")
    (tmp_path / "twistkeeper.db").write_bytes(b"rubble" * 1000)
    with pytest.raises(DatabaseTrouble, match="not a database"):
        await daily(tmp_path / "twistkeeper.db", 1)
    assert list(tmp_path.glob("backups/*")) == [good]


async def test_a_days_purges_share_one_backup(played):
    database = await Database.open(played)
    first, second = [await before_purge(database) for _ in range(2)]
    await database.close()
    assert (await everything(f"sqlite:///{first}"), second) == (await everything(played), None)
