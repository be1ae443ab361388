"""What `twistkeeper check` says of a database, and that it leaves it as it was."""

import pytest

from engine.store import migrate
from engine.store.check import check
from engine.store.database import DatabaseTrouble
from tests.faults.audit import query


async def test_a_database_that_is_not_there_yet_is_not_made(blank_url, tmp_path):
    for _ in range(2):
        assert "makes a new, empty one" in await check(blank_url)
    assert list(tmp_path.iterdir()) == []


async def test_a_database_in_use_has_its_games_counted(table):
    assert (await check(table.url)).endswith(" holds 1 game.")


async def test_an_older_database_is_not_migrated(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.store.check.REVISIONS", (*migrate.REVISIONS, "next"))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert (await check(sqlite_url)).endswith("holds 0 games. Starting the bot upgrades it.")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


async def test_a_newer_database_and_a_damaged_one_are_named(sqlite_url, tmp_path):
    await query(sqlite_url, "UPDATE alembic_version SET version_num = 'later' RETURNING 1")
    with pytest.raises(DatabaseTrouble, match="newer Twistkeeper"):
        await check(sqlite_url)
    (file := tmp_path / "twistkeeper.db").write_bytes(file.read_bytes()[:50_000])
    with pytest.raises(DatabaseTrouble, match=r"malformed|damaged"):
        await check(sqlite_url)
