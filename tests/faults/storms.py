"""Kills and races by the number: a few in the tests, and thousands in `scripts/soak.py`."""

import asyncio
import itertools
import signal
from collections import Counter
from contextlib import asynccontextmanager

from tests.faults.audit import audit, boards_catch_up, books, eventually, gifts_are_told

GAMES = 4
RACERS = 4
# Fresh games after this many, so that no limit on Effects turns the load into refusals.
ROUNDS_PER_GAME = 10


async def _play(game, chance):
    moves = [game.theme, game.theme, game.immunity, game.complication, game.scene]
    moves += [lambda: game.gift(3), lambda: game.gift(-2)]
    while True:
        await (await chance.choice(moves)()).wait_for_answer()


@asynccontextmanager
async def load(games, chance):
    """Two commands in flight in each game, all the time."""
    players = [asyncio.create_task(_play(game, chance)) for game in games for _ in range(2)]
    try:
        yield
    finally:
        for player in players:
            player.cancel()
        ends = await asyncio.gather(*players, return_exceptions=True)
        assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends


async def kills(rig, count, chance, report=lambda done: None):
    """SIGKILL at a random moment under load, then start again."""
    bot, games = await rig.launch(), []
    for done in range(count):
        if done % ROUNDS_PER_GAME == 0:
            games += await asyncio.gather(*(rig.game() for _ in range(GAMES)))
            # A card that is posted in the last moment before a kill is only taken up again when it is pressed.
            await eventually(rig.url, f"SELECT count(*) FROM card WHERE kind = 'board' HAVING count(*) = {len(games)}")
        playing = games[-GAMES:]
        before = sum(len(game.sent) for game in playing)
        # By commands sent and then by the clock, so that a slow machine is killed mid-work too.
        enough = before + 2 * GAMES + chance.randrange(1, 25)
        async with load(playing, chance):
            assert await rig.discord.until(lambda of=playing, n=enough: sum(len(game.sent) for game in of) >= n)
            await asyncio.sleep(chance.uniform(0, 0.05))
            assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        bot = await rig.launch()
        report(done + 1)
    tally = await audit(rig, *games)
    await boards_catch_up(rig)
    await gifts_are_told(rig, *games)
    assert await bot.stop() == 0
    return tally


async def _race(game, rounds):
    """Each round, Plot Immunities race for 5 Twists, and then Themes race for the free Effect."""
    answered, heats = game.discord.answered, []
    await answered(await game.gift(-8))
    for _ in range(rounds):
        await answered(await game.gift(5), await game.scene())
        for spend in (game.immunity, game.theme):
            heats.append([await spend() for _ in range(RACERS)])
            await answered(*heats[-1])
    return heats


async def races(rig, commands, report=lambda done: None):
    """The racers of each heat take turns among the rig's processes, which must be running."""
    rig.discord.through = itertools.cycle(range(rig.discord.shards))
    games, heats = [], []
    while (left := commands - RACERS * len(heats)) > 0:
        rounds = min(ROUNDS_PER_GAME, -(-left // (2 * RACERS * GAMES)))
        games += await asyncio.gather(*(rig.game() for _ in range(GAMES)))
        for more in await asyncio.gather(*(_race(game, rounds) for game in games[-GAMES:])):
            heats += more
        report(RACERS * len(heats))
    rig.discord.through = None
    await audit(rig, *games)
    found = await books(rig.url)
    return Counter(sum(map(found.has, heat)) for heat in heats)
