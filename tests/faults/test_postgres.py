"""Several processes on one PostgreSQL, and a server that goes away."""

import asyncio
import itertools
import random

import pytest

from tests.faults import storms
from tests.faults.audit import audit
from tests.faults.obstacles import Relay
from tests.faults.rig import Game, balance, refused, rigged
from tests.support.postgres import Postgres


async def test_two_shards_start_together_on_an_empty_database_and_share_it(postgres, tmp_path):
    async with rigged(postgres.new_database(), tmp_path, shards=2) as rig:
        discord = rig.discord
        guilds = [discord.guild, discord.add_guild("Another", shard=1)]
        bots = await rig.launch_together()
        assert discord.sync_count == 1
        assert ["Registered" in bot.log for bot in bots] == [True, False]

        games = [await rig.game(guild) for guild in guilds]
        assert [balance(await discord.answered(await game.immunity())) for game in games] == [3, 3]
        assert await storms.races(rig, 64) == {1: 16}

        discord.through = itertools.cycle((0, 1))
        for _ in range(5):
            empty = Game(discord, discord.add_channel("empty"))
            both = await asyncio.gather(*(empty.gm("game create", {"name": name}) for name in "AB"))
            assert sorted("already a game here" in result.text for result in both) == [False, True]
        assert " ERROR " not in rig.log, rig.log


@pytest.mark.usefixtures("postgres")
async def test_play_resumes_by_itself_after_postgresql_restarts_or_loses_an_answer(tmp_path):
    with Postgres() as server:
        relay = Relay(server.port)
        async with (
            relay.listening() as port,
            rigged(server.new_database().replace(str(server.port), str(port)), tmp_path) as rig,
        ):
            discord = rig.discord
            await rig.launch()
            game, busy = await rig.game(), await asyncio.gather(rig.game(), rig.game())

            # While idle, it costs no command: the dead connections are replaced.
            await asyncio.to_thread(lambda: (server.stop("fast"), server.start()))
            assert await game.twists() == 8
            assert balance(await discord.answered(await game.gift(-1))) == 7

            async with storms.load(busy, random.Random(3)):
                assert await discord.until(lambda: all(len(game.sent) > 4 for game in busy))
                await asyncio.to_thread(server.stop, "immediate")
            during = await discord.answered(await game.immunity())
            assert ("Sorry" in during.text, during.ephemeral, refused(during)) == (True, True, False)
            await asyncio.to_thread(server.start)
            await discord.answered(*(result for game in busy for result in game.sent.values()))
            assert await game.twists() == 7

            relay.armed = "Nanotech"
            in_doubt = await discord.answered(await game.immunity())
            assert "If a change was saved, its receipt follows" in in_doubt.text
            assert await game.twists() == 2
            assert await audit(rig, game) == {"confirmed": 1, "not applied": 1, "announced late": 1}
            await audit(rig, *busy)
