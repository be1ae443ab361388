"""Importing into a real database. games/v1.json is an export of format version 1: never make it again."""

import asyncio
import json
import os
from collections import Counter
from dataclasses import fields, replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import BigInteger, func, select

from engine.formats import game
from engine.play.board import whole_table
from engine.play.caller import Person
from engine.play.games import transfer
from engine.play.runner import Runner
from engine.play.twists import themes
from engine.play.uploads import Upload
from engine.records.base import Snowflake
from engine.records.kinds import ROW_KINDS
from engine.rules.refusals import BadInput, LimitReached, Refusal
from engine.store.database import Database
from engine.store.tables import TABLES, metadata
from tests.campaign.checks import can_be_shown
from tests.campaign.upheavals import upload
from tests.campaign.world import caller
from tests.formats.game_files import V1

GINA = Person(100_000_000_000_000_001, "Gina")


def gina(channel=1):
    """Each channel is in a server of its own, so that no limit on games is reached."""
    return replace(caller(1, channel), person=GINA, guild_id=channel)


@pytest.fixture
async def runner(database_url):
    database = await Database.open(database_url)
    yield Runner(database)
    await database.close()


def stored_rows(connection):
    return sum(connection.scalar(select(func.count()).select_from(table)) for table in metadata.sorted_tables)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def contents(document):
    """Every value but the ids, by where it is found."""
    return Counter(
        (tuple(step for step in path if isinstance(step, str)), "never" if value == "possible" else value)
        for path, value in leaves(document)
        if not (path[-1] in ("id", "by", "against", "undoes", "opened_by", "version") or str(path[-1]).endswith("_id"))
    )


async def test_a_version_1_export_imports_whole_and_can_be_played_on(runner):
    await transfer.restore(upload(V1), False)(runner, gina())
    again = json.loads((await transfer.export(2**23)(runner, gina())).data)
    assert again["Action"].pop()["kind"] == "GameImported"
    assert contents(json.loads(V1)) - contents(again) == Counter()
    await can_be_shown(runner, gina())
    hands = (await whole_table.status()(runner, gina())).hands
    assert [(hand.character.name, hand.twists, hand.free_effect) for hand in hands] == [
        ("Ada Voss", 8, False),
        ("The Long Way Home", 4, True),
    ]
    spent = await themes.use_theme("Wonder", "A light", character="Ada")(runner, gina())
    assert spent.event.twists.after == 7


def test_every_64_bit_column_that_is_exported_is_written_as_a_string():
    wide = [
        field for kind in ROW_KINDS for field in fields(kind) if isinstance(TABLES[kind].c[field.name].type, BigInteger)
    ]
    assert wide
    assert all(field.type in (Snowflake, Snowflake | None) for field in wide)


@pytest.mark.one_database
async def test_a_game_that_undo_once_took_past_a_ceiling_imports_but_not_one_far_past_it(runner):
    document = json.loads(V1)
    plot = document["Plot"][0] | {"state": "open"}
    document["Plot"] += [plot | {"id": f"plot {number}"} for number in range(30)]
    await transfer.restore(upload(json.dumps(document).encode()), False)(runner, gina())
    document["Plot"] += [plot | {"id": f"plot {number}"} for number in range(30, 51)]
    with pytest.raises(LimitReached, match="limit of 25 unfinished Plots"):
        await transfer.restore(upload(json.dumps(document).encode()), False)(runner, gina(2))


async def test_a_real_players_export_is_refused(runner):
    await transfer.restore(upload(V1), False)(runner, gina())
    export = await transfer.export(2**23)(runner, caller(2))
    assert b"Takes bribes" in V1
    assert b"Takes bribes" not in export.data
    with pytest.raises(BadInput, match="a player's export"):
        await transfer.restore(upload(export.data), False)(runner, caller(2, channel=2))


async def test_an_oversized_file_is_refused_before_it_is_downloaded(runner):
    with pytest.raises(LimitReached, match="the limit is 25 MB"):
        await transfer.restore(Upload(game.FILE_BYTES + 1, pytest.fail), False)(runner, gina())


async def test_an_import_that_the_database_refuses_leaves_nothing_behind(runner):
    document = json.loads(V1)
    document["Session"][0]["ended_at"] = None
    with pytest.raises(BadInput, match="damaged"):
        await transfer.restore(upload(json.dumps(document).encode()), False)(runner, gina())
    assert await runner.database.read(stored_rows) == 0


LEAVES = list(leaves(json.loads(V1)))
ODD = [None, True, False, -1, 0, 1, 2, 11, 2**30 - 1, 2**31, 10**30, 1.5, "", " ", "{}", "x" * 4_000, "7", [], {}]
MOMENTS = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-01-01T00:00:00"]


def mutate(document, random):
    """Change one value to an odd or a plausible one, or drop or double what holds it."""
    path, old = random.choice(LEAVES)
    how = random.choice(["odd", "odd", "plausible", "plausible", "drop", "double", "empty"])
    if how in ("drop", "double", "empty"):
        path = path[: random.randint(min(2, len(path)), len(path))]
    holder, last = document, path[-1]
    try:
        for step in path[:-1]:
            holder = holder[step]
        if how == "drop":
            del holder[last]
        elif how == "double":
            holder[last] *= 2
        elif how == "empty":
            holder[last] = random.choice([None, []])
        elif how == "odd":
            holder[last] = random.choice(MOMENTS if str(old).startswith("2026-") else ODD)
        else:
            holder[last] = random.choice([value for where, value in LEAVES if where[-1] == last])
    except (LookupError, TypeError):
        pass


@pytest.mark.slow
def test_a_mutated_export_is_refused_or_can_be_imported_and_shown(sqlite_url):
    """For a longer run, set MUTATED_GAMES."""
    channels, outcomes = count(1), Counter()

    async def attempt(runner, data):
        asking = gina(next(channels))
        try:
            await transfer.restore(upload(data), False)(runner, asking)
        except Refusal:
            return "refused"
        await can_be_shown(runner, asking)
        return "shown"

    with asyncio.Runner() as loop:
        runner = Runner(loop.run(Database.open(sqlite_url)))

        @settings(max_examples=int(os.environ.get("MUTATED_GAMES", "60")))
        @given(st.randoms(use_true_random=True), st.integers(1, 3))
        def check(random, changes):
            document = json.loads(V1)
            for _ in range(changes):
                mutate(document, random)
            outcomes[loop.run(attempt(runner, json.dumps(document).encode()))] += 1

        try:
            check()
        finally:
            loop.run(runner.database.close())
    assert outcomes.keys() == {"refused", "shown"}
