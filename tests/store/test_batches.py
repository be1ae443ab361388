"""SQLite writes that queue up share a commit, and nothing else."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import event

from engine.store import installation
from engine.store.database import Database


@pytest.fixture
async def sqlite(sqlite_url):
    database = await Database.open(sqlite_url)
    yield database
    await database.close()


def committed(database):
    with closing(sqlite3.connect(database.path)) as other:
        return {key for (key,) in other.execute("SELECT key FROM installation")}


def put(connection, key):
    installation.remember(connection, key, "")
    if key.startswith("bad"):
        raise KeyError(key)
    return key


async def test_queued_writes_share_a_commit_and_none_returns_before_it(sqlite):
    commits = []
    event.listen(sqlite.writer.sync_engine, "commit", commits.append)

    async def write(key):
        return await sqlite.write(partial(put, key=key)) == key and key in committed(sqlite)

    assert await asyncio.gather(*map(write, "abcde")) == [True] * 5
    assert len(commits) == 1


async def test_a_write_that_raises_leaves_nothing_and_spares_its_neighbours(sqlite):
    keys = ["a", "bad 1", "b", "bad 2", "c"]
    outcomes = await asyncio.gather(*(sqlite.write(partial(put, key=key)) for key in keys), return_exceptions=True)
    assert list(map(repr, outcomes)) == ["'a'", "KeyError('bad 1')", "'b'", "KeyError('bad 2')", "'c'"]
    assert committed(sqlite) == {"a", "b", "c"}


async def test_a_caller_that_gives_up_takes_nobody_with_it(sqlite):
    def cancelling(connection):
        first.cancel()
        return put(connection, "b")

    first, second = (asyncio.create_task(sqlite.write(work)) for work in (partial(put, key="a"), cancelling))
    assert await asyncio.wait_for(second, 10) == "b"
    assert first.cancelled()
    assert "b" in committed(sqlite)
