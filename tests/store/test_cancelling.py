"""A stop cancels the chores. One that saw some other error would log it and go on, and the process would never end."""

import asyncio
import threading
from itertools import count

import pytest
from discord.ext import tasks

from engine.store import games, installation, scrubbing
from engine.store.database import Database, DatabaseTrouble
from tests.store.listening import listening
from tests.support.table import Table


async def scrub(database):
    await database.write(scrubbing.request_rewrite)
    await database.scrub()


USES = {
    "read": lambda database: database.read(games.absences),
    "snapshot": lambda database: database.snapshot(games.absences),
    "write": lambda database: database.write(lambda connection: installation.remember(connection, "key", "value")),
    "scrub": scrub,
}


@pytest.mark.parametrize("use", ["read", "snapshot", "write", pytest.param("scrub", marks=pytest.mark.one_database)])
async def test_a_cancellation_at_any_statement_stays_one_and_leaves_the_database_usable(database_url, use):
    database = await Database.open(database_url)
    loop, steps, due, task = asyncio.get_running_loop(), count(), None, None

    def step(*_):
        if next(steps) == due:
            loop.call_soon_threadsafe(task.cancel)

    with listening("before_cursor_execute", step), listening("commit", step):
        await USES[use](database)
        statements = next(steps)
        assert statements
        for due in range(statements):  # noqa: B007 (`step` reads it)
            steps, task = count(), asyncio.create_task(USES[use](database))
            with pytest.raises(asyncio.CancelledError):
                await task
            await USES["write"](database)
            await USES[use](database)
    await database.close()


async def test_closing_sqlite_ends_a_long_read_at_its_next_statement(sqlite_url):
    database, begun = await Database.open(sqlite_url), threading.Event()

    def endless(connection):
        while True:
            games.absences(connection)
            begun.set()

    reading = asyncio.create_task(database.read(endless))
    await asyncio.to_thread(begun.wait)
    await database.close()
    with pytest.raises(DatabaseTrouble, match="closed"):
        await reading


async def test_the_bot_waits_for_the_chores_that_it_cancels(sqlite_url):
    async with Table(sqlite_url) as table:
        bot, begun, cleaned_up = table.env.bot, asyncio.Event(), asyncio.Event()

        async def chore():
            try:
                begun.set()
                await asyncio.Event().wait()
            finally:
                await asyncio.sleep(0.05)
                cleaned_up.set()

        bot.outbox.loop.cancel()
        bot.outbox.loop = tasks.loop(hours=1)(chore)
        bot.outbox.loop.start()
        await begun.wait()
        await bot.finish()
        assert cleaned_up.is_set()


async def test_a_bot_that_becomes_ready_while_it_stops_starts_no_chores(sqlite_url):
    async with Table(sqlite_url) as table:
        bot = table.env.bot
        await bot.finish()
        await bot.on_ready()
        assert not bot.upkeep.hourly.is_running()
        assert not bot.upkeep.daily.is_running()
