"""Kills and races by the number: a few in the tests, and thousands in `scripts/soak.py`."""

import asyncio
import itertools
import signal
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from tests.faults.audit import audit, boards_catch_up, books, eventually, gifts_are_told, notices_sent_again
from tests.faults.errands import ERRANDS, game_for
from tests.faults.rig import PATIENCE
from tests.faults.steps import RACERS, CutOff, Interrupted, Kills, Raced

GAMES = 4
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


async def _repeat(errand, rig, game, kills):
    while kills.coming:
        with suppress(CutOff):
            await errand(Interrupted(rig, game, kills))


@asynccontextmanager
async def _running(errands, rig, games, kills):
    """Each errand is run over and over in a game of its own, through the kills, and at last to its end."""
    kills.coming = True
    async with asyncio.TaskGroup() as runs:
        for errand, game in zip(errands, games, strict=True):
            runs.create_task(_repeat(errand, rig, game, kills))
        yield
        kills.coming = False
        kills.release()


async def _more_are_sent(rig, games, count):
    enough = sum(len(game.sent) for game in games) + count
    assert await rig.discord.until(lambda: sum(len(game.sent) for game in games) >= enough)


async def _kill(rig, games, chance, kills, errand_count):
    """SIGKILL under load, then start again.

    Of three kills, one comes soon after the start, one as a notice arrives, and one once every errand has a change
    to send, since some take longer to reach theirs than the other two kills allow.
    """
    if kills.done % 3 == 2:
        assert await rig.discord.until(lambda: len(kills.held) == errand_count, 2 * PATIENCE)
    async with load(games, chance):
        # By commands sent and then by the clock, so that a slow machine is killed mid-work too.
        await _more_are_sent(rig, games, 2 * GAMES + chance.randrange(12))
        kills.release()
        await _more_are_sent(rig, games, chance.randrange(1, 13))
        await (rig.discord.next_notice() if kills.done % 3 == 1 else asyncio.sleep(chance.uniform(0, 0.05)))
        kills.up.clear()
        assert await rig.bots[-1].stop(signal.SIGKILL) == -signal.SIGKILL
    await rig.launch()
    kills.done += 1
    kills.up.set()


@dataclass(frozen=True)
class Fates:
    """How the load's `commands` fared, the errands' `steps` by their name, and the `notices`."""

    commands: Counter
    steps: Counter
    notices: Counter


async def kills(rig, count, chance, errands=ERRANDS, report=lambda done: None):
    await rig.launch()
    shared, games, boards = Kills(chance), [], 0
    shared.up.set()
    while shared.done < count:
        playing = await asyncio.gather(*(rig.game() for _ in range(GAMES)))
        for_errands = await asyncio.gather(*(game_for(rig, errand) for errand in errands))
        games += playing
        boards += GAMES + len(errands)
        # A card that is posted in the last moment before a kill is only taken up again when it is pressed.
        await eventually(rig.url, f"SELECT count(*) FROM card WHERE kind = 'board' HAVING count(*) = {boards}")
        async with _running(errands, rig, for_errands, shared):
            for _ in range(min(ROUNDS_PER_GAME, count - shared.done)):
                await _kill(rig, playing, chance, shared, len(errands))
                report(shared.done)
    tally = await audit(rig, *games)
    found = await books(rig.url)
    assert all(map(found.has, shared.saved)), "an errand's step was saved, and lost in a later kill"
    await boards_catch_up(rig)
    await gifts_are_told(rig, *games)
    assert await rig.bots[-1].stop() == 0
    return Fates(tally, shared.tally, notices_sent_again(rig.discord))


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


async def raced_errands(rig, commands, report=lambda done: None):
    """Run every errand with each step raced, until so many commands have raced. Returns the heats by their name."""

    async def run(errand):
        await errand(Raced(rig, await game_for(rig, errand), heats))

    heats = Counter()
    while RACERS * heats.total() < commands:
        await asyncio.gather(*map(run, ERRANDS))
        report(RACERS * heats.total())
    await books(rig.url)
    return heats
