"""Play as a player feels it: Discord is some way off, and holds the bot to its rate limits."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from random import Random
from statistics import median, quantiles

from scripts.benchmark.databases import OTHERS, USUAL
from scripts.benchmark.players import Game
from scripts.benchmark.stage import Bot, Stage
from scripts.benchmark.timing import show
from scripts.benchmark.turns import Table, Waits
from tests.loopback import RateLimits
from tests.loopback.rate_limits import CHANNEL_SECONDS

ROUND_TRIP = 0.1
PLAY_SECONDS = 60
# Each table makes so many changes in that time, at random moments. Two make a turn.
CHANGES = 6


def _until_the_next(moments: Iterator[float]) -> Callable[[], Awaitable[None]]:
    began = time.monotonic()
    return lambda: asyncio.sleep(began + next(moments) - time.monotonic())


async def _play(game: Game, waits: Waits) -> None:
    chance = Random(game.channel["id"])
    moments = sorted(chance.uniform(0, PLAY_SECONDS) for _ in range(CHANGES))
    table = Table(game, chance, waits, _until_the_next(iter(moments)))
    for _ in range(CHANGES // 2):
        await chance.choice((table.gift, table.bad_luck))()


async def _each_at_its_own_pace(games: list[Game], waits: Waits) -> None:
    await asyncio.gather(*(_play(game, waits) for game in games))


async def _all_at_once(games: list[Game], waits: Waits) -> None:
    together = asyncio.Barrier(len(games))
    await asyncio.gather(*(Table(game, Random(game.channel["id"]), waits, together.wait).gift() for game in games))


async def _measure(bot: Bot, label: str, play: Callable[[list[Game], Waits], Awaitable[None]]) -> None:
    waits, before, began = Waits(), len(bot.discord.requests), time.monotonic()
    await play([bot.game(channel_id) for channel_id in OTHERS], waits)
    statuses = [request["status"] for request in bot.discord.requests[before:]]
    changes = f"{len(waits.answer)} changes in {time.monotonic() - began:.0f} s"
    show(label, changes, f"{len(statuses):,} requests", f"{statuses.count(429)} of them got a 429")
    for name, seconds in {"the answer": waits.answer, "the notice": waits.notice, "the board": waits.board}.items():
        figures = median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds)
        show(f"  to {name}", "median {:.3f} s, p95 {:.3f}, worst {:.3f}".format(*figures), f"of {len(seconds)}")


async def felt(stage: Stage) -> None:
    """From a press to its answer, notice and board, while 50 tables play over a round trip of 100 ms, rate limited."""
    async with stage.sqlite(USUAL) as bot:
        bot.discord.round_trip, bot.discord.rate_limits = ROUND_TRIP, RateLimits()
        await _measure(bot, f"{CHANGES} changes in {PLAY_SECONDS} s at each table", _each_at_its_own_pace)
        await asyncio.sleep(CHANNEL_SECONDS)
        await _measure(bot, "all the tables at the same instant", _all_at_once)
