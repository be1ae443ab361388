"""What is deleted leaves SQLite's files, and not only its tables."""

import logging
import subprocess
from datetime import UTC, datetime

import pytest

from engine.play.games import upkeep
from engine.play.privacy import erasing
from engine.store import scrubbing
from engine.store.database import Database
from tests.faults.obstacles import connect, stalled
from tests.faults.rig import rigged
from tests.support.table import Table

STRAY = "A stray copy"


def on_disk(folder, text):
    # In another process: closing a file here would drop the locks that SQLite holds on it.
    return subprocess.run(["grep", "-q", text, *folder.glob("twistkeeper.db*")]).returncode == 0


async def test_a_deleted_game_leaves_the_files_at_once(sqlite_url, tmp_path):
    async with Table(sqlite_url) as table:
        await table.begin()
        assert on_disk(tmp_path, "Ada Voss")
        await table.gm.click(await table.gm("game delete"), "Delete")
        assert not on_disk(tmp_path, "Ada Voss")


async def test_what_a_reader_kept_in_the_files_goes_within_the_hour(sqlite_url, tmp_path):
    async with Table(sqlite_url) as table:
        await table.begin()
        with connect(sqlite_url) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM game").fetchall()
            assert "deleted" in (await table.gm.click(await table.gm("game delete"), "Delete")).text.lower()
            assert on_disk(tmp_path, "Ada Voss")
        await hourly_upkeep(table)
        assert not on_disk(tmp_path, "Ada Voss")


def leave_a_stray_copy(url):
    """As SQLite does when it moves rows between pages, but every time."""
    with connect(url) as connection:
        connection.execute("PRAGMA secure_delete = OFF").execute("CREATE TABLE stray (text)")
        connection.execute("INSERT INTO stray VALUES (?)", [STRAY]).execute("DELETE FROM stray")


async def hourly_upkeep(table):
    await upkeep.tidy(table.env.bot.runner, datetime.now(UTC))


async def erase(person):
    assert not (await person.click(await person.click(await person("privacy"), "Erase mine"), "Erase")).refused


async def erase_a_player(table):
    await erase(table.alice)


async def erase_a_draft(table):
    carol = table.person("carol")
    assert (await carol.submit(await carol("character create"), sheet="Name: Half a sheet")).refused
    await erase(carol)


async def delete_the_game(table):
    await table.gm.click(await table.gm("game delete"), "Delete")


@pytest.mark.parametrize("remove", [erase_a_player, erase_a_draft, delete_the_game])
async def test_copies_in_unused_space_go_too_and_nothing_else_rewrites_the_file(sqlite_url, tmp_path, remove):
    async with Table(sqlite_url) as table:
        await table.begin()
        await hourly_upkeep(table)
        leave_a_stray_copy(sqlite_url)
        await hourly_upkeep(table)
        assert on_disk(tmp_path, STRAY)
        await remove(table)
        assert not on_disk(tmp_path, STRAY)


async def test_an_erasure_that_ends_after_an_hourly_rewrite_asks_for_another(sqlite_url, tmp_path, monkeypatch):
    async with Table(sqlite_url) as table:
        await table.begin()
        carry_out = erasing.carry_out

        async def after_a_rewrite(runner, *arguments):
            await runner.database.scrub()
            leave_a_stray_copy(sqlite_url)
            await carry_out(runner, *arguments)

        monkeypatch.setattr(erasing, "carry_out", after_a_rewrite)
        await erase(table.alice)
        assert not on_disk(tmp_path, STRAY)


async def test_a_large_file_is_rewritten_at_the_next_start_and_not_in_play(sqlite_url, tmp_path, caplog):
    caplog.set_level(logging.INFO, scrubbing.__name__)
    async with Table(sqlite_url) as table:
        await table.begin()
        await hourly_upkeep(table)
        leave_a_stray_copy(sqlite_url)
        with connect(sqlite_url) as connection:
            connection.execute("CREATE TABLE padding AS SELECT zeroblob(?)", [scrubbing.MOST_BYTES_IN_PLAY])
        await erase(table.alice)
        assert on_disk(tmp_path, STRAY)
        assert "The next start removes them" in caplog.text
    async with rigged(sqlite_url, tmp_path) as rig:
        await rig.launch()
        assert not on_disk(tmp_path, STRAY)


async def test_a_rewrite_that_fails_is_logged_and_tried_again(sqlite_url, tmp_path, caplog):
    database = await Database.open(sqlite_url)
    leave_a_stray_copy(sqlite_url)
    await database.write(lambda connection: connection.exec_driver_sql("PRAGMA busy_timeout = 0").all())
    with stalled(sqlite_url):
        await database.scrub()
    assert "couldn't be rewritten, which will be tried again: database is locked" in caplog.text
    assert on_disk(tmp_path, STRAY)
    await database.scrub()
    assert not on_disk(tmp_path, STRAY)
    await database.close()
