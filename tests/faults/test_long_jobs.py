"""Erasing and deleting go in small transactions, and a crash between any two is made good."""

import json
import signal
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest
from sqlalchemy import func, select

from engine.play import games, privacy
from engine.play.caller import Person
from engine.play.games import transfer, upkeep
from engine.play.history import undo
from engine.play.runner import Runner
from engine.play.twists import themes
from engine.rules.refusals import NotNow, Refusal
from engine.store import archive, deletion, erasures
from engine.store.database import Database
from engine.store.tables import metadata
from tests.campaign.checks import can_be_shown
from tests.campaign.upheavals import upload
from tests.campaign.world import caller
from tests.faults.audit import eventually
from tests.formats.game_files import V1

SEATS = {seat["id"]: Person(seat["user_id"], seat["name"]) for seat in json.loads(V1)["Seat"]}
ADA = next(row for row in json.loads(V1)["Character"] if row["name"] == "Ada Voss")
GM = replace(caller(1), person=Person(100_000_000_000_000_001, "Gina"))
PLAYER = replace(GM, person=SEATS[ADA["seat_id"]])
TRACES = ("Ada Voss", "Diplomat", "Aurora", " aurora", str(PLAYER.person.user_id))


class Crash(Exception):
    pass


@pytest.fixture
def runner(database_url, open_databases, monkeypatch):
    monkeypatch.setattr(archive, "_FETCH_LENGTH", 10_000)
    monkeypatch.setattr(deletion, "SECONDS", 0)
    return Runner(open_databases[database_url])


async def set_up(runner, channel=1):
    await transfer.restore(upload(V1), False)(runner, replace(GM, channel_id=channel))
    await themes.use_theme("Wonder", "Aurora")(runner, replace(PLAYER, channel_id=channel))


async def interrupted(runner, job, writes, interruption=None):
    """Run `job`, which crashes after so many writes, or makes way for something else. False if it ended first."""
    write, done = runner.database.write, count()

    async def counted(work):
        if next(done) == writes:
            if interruption is None:
                raise Crash
            await interruption()
        return await write(work)

    runner.database.write = counted
    try:
        with suppress(Crash):
            await job
    finally:
        del runner.database.write
    return next(done) > writes


async def traces(runner):
    def dump(connection):
        return repr([connection.execute(table.select()).all() for table in metadata.sorted_tables])

    stored = await runner.database.read(dump)
    return [trace for trace in TRACES if trace in stored]


async def row_counts(runner):
    tables = [table for table in metadata.sorted_tables if "game_id" in table.c]
    return await runner.database.read(
        lambda connection: [connection.scalar(select(func.count()).select_from(table)) for table in tables]
    )


async def hourly_upkeep(runner):
    await upkeep.tidy(runner, GM.at)


@pytest.mark.one_database
async def test_an_erasure_that_is_cut_off_anywhere_is_finished_by_upkeep(runner):
    for writes in count(1):
        await set_up(runner, writes)
        assert await traces(runner) == list(TRACES)
        crashed = await interrupted(runner, privacy.erase()(runner, PLAYER), writes)
        await hourly_upkeep(runner)
        assert await traces(runner) == []
        assert await runner.database.read(erasures.unfinished) == []
        if not crashed:
            break
    assert writes > 4
    await can_be_shown(runner, replace(GM, channel_id=2))


async def test_one_request_covers_every_game_though_a_crash_comes_in_the_first(runner):
    await set_up(runner, 1)
    await set_up(runner, 2)
    assert await interrupted(runner, privacy.erase()(runner, PLAYER), 2)
    await hourly_upkeep(runner)
    assert await traces(runner) == []


@pytest.mark.one_database
async def test_no_undo_in_the_middle_of_an_erasure_brings_words_back(runner):
    await set_up(runner)
    spent = await themes.use_theme("Wonder", "Dawn", character="Ada")(runner, GM)

    async def try_undo():
        with pytest.raises(NotNow, match="final"):
            await undo.undo(spent.action.id)(runner, GM)

    assert await interrupted(runner, privacy.erase()(runner, PLAYER), 3, try_undo)
    await try_undo()
    assert await traces(runner) == []


async def test_a_deletion_that_is_cut_off_is_out_of_reach_and_then_finished_by_upkeep(runner):
    await set_up(runner, 100)
    only_the_other = await row_counts(runner)
    for writes in count(1, 5):
        await set_up(runner)
        game_id = (await games.overview()(runner, GM)).id
        crashed = await interrupted(runner, games.delete(game_id)(runner, GM), writes)
        with pytest.raises(Refusal, match="no game here"):
            await games.overview()(runner, GM)
        assert len(await privacy.holdings()(runner, GM)) == 1
        await hourly_upkeep(runner)
        assert await row_counts(runner) == only_the_other
        if not crashed:
            break
    assert writes > 2


async def test_the_process_finishes_an_erasure_when_it_starts(sqlite_url, rig):
    runner = Runner(await Database.open(sqlite_url))
    await set_up(runner)
    assert await interrupted(runner, privacy.erase()(runner, PLAYER), 2)
    assert await traces(runner)
    bot = await rig.launch()
    await eventually(sqlite_url, "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM erasure)")
    await bot.stop(signal.SIGKILL)
    assert await traces(runner) == []
    await runner.database.close()
