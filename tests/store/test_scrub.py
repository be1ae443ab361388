"""What is deleted leaves SQLite's files, and not only its tables."""

import subprocess
from datetime import UTC, datetime

from engine.play import upkeep
from tests.faults.obstacles import connect
from tests.support.table import Table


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
        await upkeep.tidy(table.env.bot.runner, datetime.now(UTC))
        assert not on_disk(tmp_path, "Ada Voss")
