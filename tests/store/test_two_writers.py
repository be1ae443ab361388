"""Two `Database` objects share no lock of ours, so only the database keeps them apart."""

import asyncio
import itertools
import threading
import time
from datetime import UTC, datetime

import pytest
from sqlalchemy.util import await_

from engine.play import games, sessions
from engine.play.caller import Caller, Person
from engine.play.refusals import AlreadyDone
from engine.play.runner import Runner
from engine.play.shared.table import Table
from engine.play.twists import gifts, immunities, themes
from engine.rules import Kind, Level, Refusal
from engine.store.database import Database
from tests.faults.audit import books, query

INTERACTIONS = itertools.count(1)


@pytest.fixture
async def runners(table, monkeypatch):
    """Each writer dawdles between reading the game and writing to it, so a missing lock can't go unnoticed."""
    sit = Table.sit

    def dawdling(*arguments):
        if threading.current_thread() is threading.main_thread():
            await_(asyncio.sleep(0.01))
        else:
            time.sleep(0.01)
        return sit(*arguments)

    monkeypatch.setattr(Table, "sit", dawdling)
    databases = [await Database.open(table.url) for _ in range(2)]
    yield [Runner(database) for database in databases]
    for database in databases:
        await database.close()


def caller(table, person, channel_id=None):
    who = Person(person.member.id, "someone")
    return Caller(
        who, table.guild.id, channel_id or table.channel.id, datetime.now(UTC), interaction_id=next(INTERACTIONS)
    )


async def race(runners, use_cases, callers):
    """Returns the refusals."""
    racers = [use_case(runner, who) for use_case, runner, who in zip(use_cases, runners, callers, strict=True)]
    ends = await asyncio.gather(*racers, return_exceptions=True)
    assert all(isinstance(end, Refusal | AlreadyDone) for end in ends if isinstance(end, Exception)), ends
    return [end for end in ends if isinstance(end, Exception)]


async def test_five_twists_buy_one_plot_immunity(table, runners):
    await gifts.give_twists("Ada", -8, None)(runners[0], caller(table, table.gm))
    for number in range(3):
        await gifts.give_twists("Ada", 5, None)(runners[0], caller(table, table.gm))
        spends = [immunities.plot_immunity(f"{hazard} {number}", "Nanotech", None, None) for hazard in ("Fire", "Ice")]
        assert len(await race(runners, spends, [caller(table, table.alice) for _ in runners])) == 1
        assert await table.alice.twists() == 0
    await books(table.url)


async def test_of_two_trivial_effects_one_is_free(table, runners):
    theme = themes.use_theme("Comprehension", "A puzzle", Level.TRIVIAL, Kind.ADVANTAGE, None, None, None)
    for left in (7, 6, 5):
        assert await race(runners, [theme] * 2, [caller(table, table.alice) for _ in runners]) == []
        assert await table.alice.twists() == left
        await sessions.next_scene(None)(runners[0], caller(table, table.gm))
    await books(table.url)


async def test_one_interaction_that_reaches_both_acts_once(table, runners):
    refusals = await race(runners, [gifts.give_twists("Ada", -1, None)] * 2, [caller(table, table.gm)] * 2)
    assert (list(map(type, refusals)), await table.alice.twists()) == ([AlreadyDone], 7)


async def test_a_channel_gets_one_game(table, runners):
    callers = [caller(table, person, channel_id=77) for person in (table.alice, table.bob)]
    [refusal] = await race(runners, [games.create("Ours", False)] * 2, callers)
    assert "already a game here" in str(refusal)
    assert await query(table.url, "SELECT count(*) FROM game") == [[(2,)]]


async def test_postgresql_frees_the_lock_of_a_writer_that_vanished(postgres_url):
    database = await Database.open(postgres_url)
    show = "SHOW idle_in_transaction_session_timeout"
    limit = await database.write(lambda connection: connection.exec_driver_sql(show).scalar())
    await database.close()
    assert limit == "1min"
