"""SQLite writes that queue up share a commit, and nothing else."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy.exc import IntegrityError

from engine.store import installation
from engine.store.database import Database
from tests.store.listening import listening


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

    async def write(key):
        return await sqlite.write(partial(put, key=key)) == key and key in committed(sqlite)

    with listening("commit", commits.append):
        assert await asyncio.gather(*map(write, "abcde")) == [True] * 5
    assert len(commits) == 1


async def test_a_write_that_raises_leaves_nothing_and_spares_its_neighbours(sqlite):
    keys = ["a", "bad 1", "b", "bad 2", "c"]
    outcomes = await asyncio.gather(*(sqlite.write(partial(put, key=key)) for key in keys), return_exceptions=True)
    assert list(map(repr, outcomes)) == ["'a'", "KeyError('bad 1')", "'b'", "KeyError('bad 2')", "'c'"]
    assert committed(sqlite) == {"a", "b", "c"}


async def test_a_caller_that_gives_up_takes_nobody_with_it(sqlite):
    loop = asyncio.get_running_loop()

    def cancelling(connection):
        loop.call_soon_threadsafe(first.cancel)
        return put(connection, "b")

    first, second = (asyncio.create_task(sqlite.write(work)) for work in (partial(put, key="a"), cancelling))
    assert await asyncio.wait_for(second, 10) == "b"
    assert first.cancelled()
    assert "b" in committed(sqlite)


async def test_a_transaction_runs_whole_on_one_thread_that_is_not_the_event_loops(sqlite):
    threads = set()

    def note(*_, **__):
        threads.add(threading.current_thread())

    with listening("before_cursor_execute", note), listening("commit", note):
        for key in "ab":
            await sqlite.write(lambda connection, key=key: (note(), put(connection, key)))
    assert len(threads) == 1
    assert threading.current_thread() not in threads


async def test_a_commit_that_fails_leaves_nothing_for_the_next_one(sqlite):
    def orphan(connection):
        put(connection, "a")
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        connection.exec_driver_sql("INSERT INTO channel (game_id, id) VALUES ('none', 1)")
        reached.append("the commit")

    reached = []
    with pytest.raises(IntegrityError, match="FOREIGN KEY"):
        await sqlite.write(orphan)
    await sqlite.write(partial(put, key="b"))
    assert (reached, committed(sqlite)) == (["the commit"], {"b"})


async def test_a_long_job_holds_another_games_write_for_one_step(sqlite):
    done = []

    async def job():
        for step in range(20):
            await sqlite.write(lambda _, step=step: done.append(step))

    await asyncio.gather(job(), sqlite.write(lambda _: done.append("another game")))
    assert done.index("another game") == 1


async def test_once_closed_the_file_alone_holds_everything_though_a_connection_lingers(sqlite):
    with closing(sqlite3.connect(sqlite.path)) as lingering:
        lingering.execute("SELECT * FROM game").fetchall()
        await sqlite.write(partial(put, key="a"))
        await sqlite.close()
        at_close = sqlite.path.read_bytes()
    assert sqlite.path.read_bytes() == at_close
    assert committed(sqlite) == {"a"}
