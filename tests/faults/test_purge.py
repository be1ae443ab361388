"""Games go 30 days after their server removes the bot, and for no other reason."""

import asyncio
import signal
from datetime import timedelta

import pytest

from engine.play import upkeep
from engine.store.tables import metadata
from tests.faults.audit import eventually, query
from tests.faults.obstacles import connect
from tests.support.table import make_bot


@pytest.fixture
async def roll(table):
    """Takes the roll some days after the game's last action, and returns how many games went."""
    last = (await table.stored()).actions[-1].at

    async def take(days, *, present=False, ours=True):
        listed = [table.guild.id] if present else []
        return await upkeep.take_roll(table.env.bot.runner, lambda _: ours, listed, last + timedelta(days=days))

    return take


async def test_a_game_goes_whole_30_days_after_the_bot_was_removed(table, roll):
    assert [await roll(100), await roll(129.9), await roll(130)] == [0, 0, 1]
    kept = [one.name for one in metadata.sorted_tables if "game_id" in one.c]
    assert await query(table.url, *(f'SELECT * FROM "{name}"' for name in kept)) == [[]] * len(kept)


async def test_adding_the_bot_again_starts_the_30_days_afresh(table, roll):
    assert [await roll(1), await roll(40, present=True), await roll(41), await roll(70)] == [0, 0, 0, 0]
    assert await table.alice.twists() == 8
    assert await roll(71) == 1


async def test_even_a_return_between_two_rolls_starts_the_30_days_afresh(table, roll):
    assert await roll(1) == 0
    table.env.bot.dispatch("guild_join", table.env.bot.get_guild(table.guild.id))
    await eventually(table.url, "SELECT 1 FROM game WHERE removed_at IS NULL")
    assert [await roll(31), await roll(61)] == [0, 1]


async def test_a_process_leaves_the_games_of_other_shards_alone(roll):
    assert [await roll(1, ours=False), await roll(40, ours=False), await roll(41)] == [0, 0, 0]


async def test_a_game_that_is_still_played_stays_though_its_server_is_not_listed(roll):
    assert [await roll(-40), await roll(29), await roll(30)] == [0, 0, 1]


async def test_a_server_that_left_between_two_gateway_sessions_is_no_longer_listed():
    async def hear(*guild_ids):
        user = {"id": "1", "username": "bot", "discriminator": "0", "avatar": None}
        guilds = [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids]
        bot._connection.parse_ready({"shard": [0, 1], "user": user, "guilds": guilds})
        await asyncio.sleep(0)

    async with make_bot(database=None) as bot:
        await hear(7, 8)
        await bot.on_shard_disconnect(0)
        await hear(8)
        assert [guild.id for guild in bot.guilds] == [8]


async def test_the_process_purges_a_server_that_left_but_not_one_in_an_outage(sqlite_url, rig):
    discord = rig.discord
    left, outage = (discord.add_guild(name) for name in ("left", "outage"))
    bot = await rig.launch()
    for guild in (left, outage):
        await rig.game(guild)
    await bot.stop(signal.SIGKILL)
    with connect(sqlite_url) as connection:
        connection.execute("UPDATE action SET at = '2020-01-01 00:00:00'")
        connection.execute("UPDATE game SET removed_at = '2020-01-02 00:00:00'")

    del discord.guilds[left["id"]]
    discord.guild_payload = lambda guild: {"id": guild["id"], "unavailable": True}
    bot = await rig.launch()
    assert await discord.until(lambda: "Purged 1 games" in bot.log), bot.log
    assert await query(sqlite_url, "SELECT guild_id, removed_at FROM game") == [[(int(outage["id"]), None)]]
