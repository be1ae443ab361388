"""Games go 30 days after their server removes the bot, and for no other reason."""

import asyncio
import re
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from engine.play.games import removed_servers, upkeep
from engine.store import drafts
from engine.store.backup import restore
from engine.store.errors import DatabaseTrouble
from engine.store.tables import metadata
from tests.faults.audit import eventually, query
from tests.faults.obstacles import connect
from tests.support.table import make_bot


@pytest.fixture
async def sweep(table):
    """Sweeps some days after the game's last action, and returns how many games went. The bot has seen the server."""
    last, bot, swept = (await table.stored()).actions[-1].at, table.env.bot, None

    async def run(days, *, present=False, ours=True, application_id=bot.application_id, was_off=False):
        nonlocal swept
        listed = [table.guild.id] if present else []

        def on(day):
            return removed_servers.sweep(bot.runner, application_id, lambda _: ours, listed, last + timedelta(days=day))

        # In between, the bot has been running.
        between = [] if was_off or swept is None or swept[1] != present else range(int(swept[0]) + 6, int(days), 6)
        swept = days, present
        return sum([await on(day) for day in (*between, days)])

    await run(0, present=True)
    return run


async def test_a_game_goes_whole_30_days_after_the_bot_was_removed(table, sweep):
    assert [await sweep(100), await sweep(129.9), await sweep(130)] == [0, 0, 1]
    kept = [stored.name for stored in metadata.sorted_tables if "game_id" in stored.c]
    assert await query(table.url, *(f'SELECT * FROM "{name}"' for name in kept)) == [[]] * len(kept)


@pytest.mark.one_database
async def test_adding_the_bot_again_starts_the_30_days_afresh(table, sweep):
    assert [await sweep(1), await sweep(40, present=True), await sweep(41), await sweep(70)] == [0, 0, 0, 0]
    assert await table.alice.twists() == 8
    assert await sweep(71) == 1


@pytest.mark.one_database
async def test_even_a_return_between_two_sweeps_starts_the_30_days_afresh(table, sweep):
    assert await sweep(1) == 0
    table.env.bot.dispatch("guild_join", table.env.bot.get_guild(table.guild.id))
    await eventually(table.url, "SELECT 1 FROM game WHERE removed_at IS NULL")
    assert [await sweep(31, was_off=True), await sweep(60), await sweep(61)] == [0, 0, 1]


@pytest.mark.one_database
async def test_a_process_leaves_the_games_of_other_shards_alone(sweep):
    assert [await sweep(1, ours=False), await sweep(40, ours=False), await sweep(41)] == [0, 0, 0]


async def test_a_server_that_plays_on_without_the_bot_keeps_its_games_for_good(sweep):
    assert [await sweep(-1), await sweep(29), await sweep(100)] == [0, 0, 0]


async def test_a_new_game_there_keeps_the_old_ones_too(table, sweep):
    assert await sweep(1) == 0
    await table.gm.at(table.guild.create_text_channel("other")).does("game create", name="Other")
    assert await sweep(100) == 0


@pytest.mark.one_database
async def test_an_erasure_is_not_play(table, sweep):
    await table.alice.click(await table.alice.click(await table.alice("privacy"), "Erase mine"), "Erase")
    assert [await sweep(1e-9), await sweep(31)] == [0, 1]


@pytest.mark.one_database
async def test_another_applications_token_purges_nothing_marked_or_not(sweep):
    assert [await sweep(1, application_id=7), await sweep(40, application_id=7)] == [0, 0]
    assert [await sweep(41), await sweep(70), await sweep(100, application_id=7)] == [0, 0, 0]


@pytest.mark.one_database
async def test_a_mark_that_went_unchecked_for_over_a_week_starts_afresh(sweep):
    assert [await sweep(1), await sweep(25), await sweep(33, was_off=True), await sweep(62)] == [0, 0, 0, 0]
    assert await sweep(63) == 1


@pytest.mark.one_database
async def test_nothing_is_purged_without_its_backup(table, sweep):
    assert [await sweep(1), await sweep(30)] == [0, 0]
    (table.database.path.parent / "backups").write_text("A file where the folder should be")
    with pytest.raises(DatabaseTrouble):
        await sweep(31)
    assert await table.alice.twists() == 8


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
        assert (bot.is_in(7), bot.is_in(8)) == (False, True)
        await bot.on_shard_disconnect(0)
        await hear(7)
        assert (bot.is_in(7), bot.is_in(8)) == (True, False)


def mark_long_ago(url):
    """As if the bot had been running ever since."""
    with connect(url) as connection:
        connection.execute("UPDATE action SET at = '2020-01-01 00:00:00'")
        now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}"
        connection.execute(f"UPDATE game SET removed_at = '2020-01-02 00:00:00', checked_at = '{now}'")


async def test_the_process_purges_only_a_server_that_left_and_its_backup_brings_the_game_back(sqlite_url, rig):
    discord = rig.discord
    left, outage, default_link = (discord.add_guild(name) for name in ("left", "outage", "default link"))
    discord.commands_only.add(default_link["id"])
    bot = await rig.launch()
    lost, *_ = [await rig.game(guild) for guild in (left, outage, default_link)]
    assert await discord.until(lambda: "Connected as" in bot.log)
    await discord.dispatch("GUILD_DELETE", {"id": left["id"]}, left["id"])
    assert await discord.until(lambda: f"Server {left['id']} has removed the bot" in bot.log), bot.log
    await bot.stop(signal.SIGKILL)
    mark_long_ago(sqlite_url)

    discord.commands_only.add(left["id"])
    discord.guild_payload = lambda guild: {"id": guild["id"], "unavailable": True}
    bot = await rig.launch()
    assert await discord.until(lambda: "Purged 1 games" in bot.log), bot.log
    kept = [(int(guild["id"]), None) for guild in (outage, default_link)]
    assert await query(sqlite_url, "SELECT guild_id, removed_at FROM game ORDER BY 1") == [kept]
    await bot.stop()

    await restore(sqlite_url, Path(re.search(r"Backed up to (.*) before the purge", bot.log)[1]))
    bot = await rig.launch()
    assert await discord.until(lambda: "has removed the bot" in bot.log), bot.log
    assert await lost.twists() == 8


@pytest.mark.one_database
async def test_drafts_go_once_they_expire(server):
    now = datetime.now(UTC)
    await server.database.write(lambda connection: drafts.put(connection, 7, "sheet", "Name: Ada", now))
    for later, kept in ((now, [("Name: Ada",)]), (now + drafts.KEPT_FOR, [])):
        await upkeep.tidy(server.env.bot.runner, later)
        assert await query(server.url, "SELECT text FROM draft") == [kept]
