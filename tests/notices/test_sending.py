"""The sender reads a game as it was at one moment, and waits for no export."""

import asyncio
from datetime import UTC, datetime

import pytest
from sqlalchemy.util import await_only

from engine.play.notices import _sending as sending
from engine.play.runner import Runner
from engine.store import outbox
from engine.store.database import Database


@pytest.fixture
async def meanwhile(table):
    """Runs a coroutine from inside a read, which on SQLite has a thread and on PostgreSQL a greenlet."""
    loop = asyncio.get_running_loop()
    if table.database.path:
        return lambda coroutine: asyncio.run_coroutine_threadsafe(coroutine, loop).result()
    return await_only


@pytest.fixture
async def runner(table):
    """It takes the bot's place as the sender. The table's own database reads without letting anything else run."""
    table.env.bot.outbox.close()
    database = await Database.open(table.url)
    yield Runner(database)
    await database.close()


async def posts_owed(runner):
    now = datetime.now(UTC)
    (game_id,) = await sending.games_owed(runner, lambda _: True, now)
    owed = await sending.owed(runner, game_id, now, answering=(), answered=(), nudgers=())
    return [(len(post.notice.told), post.notice.requests) for post in owed.plan.posts]


async def test_a_wait_that_appears_during_a_read_is_not_an_earlier_actions(table, runner, meanwhile, monkeypatch):
    read_untold = outbox.untold
    await table.gm.does("gm twists", character="Ada", amount=1)

    def untold_and_then_an_offer(*arguments):
        found = read_untold(*arguments)
        meanwhile(table.gm.does("gm bad-luck", character="Bo", level="minor", description="Rain"))
        return found

    monkeypatch.setattr(outbox, "untold", untold_and_then_an_offer)
    assert await posts_owed(runner) == [(1, [])]
    assert "Rain" in table.posted()[-1]


async def test_a_notice_is_planned_while_an_export_holds_the_snapshot(table, runner, meanwhile):
    await table.gm.does("gm twists", character="Ada", amount=1)
    posts = await runner.database.snapshot(lambda _: meanwhile(asyncio.wait_for(posts_owed(runner), 10)))
    assert posts == [(1, [])]
