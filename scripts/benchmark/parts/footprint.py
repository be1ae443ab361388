"""The memory that the process takes, and how long it takes to start."""

import time
from statistics import median

from scripts.benchmark.campaign import GM
from scripts.benchmark.databases import USUAL
from scripts.benchmark.parts.speed import cheapest
from scripts.benchmark.players import Game
from scripts.benchmark.stage import Bot, Stage
from scripts.benchmark.timing import burst, show, tidy

SOAK = 50_000
STARTS = 5


async def memory(stage: Stage) -> None:
    """Resident memory over 50,000 spends and gains, sent 500 at a time."""
    async with stage.floor() as floor, stage.sqlite(USUAL) as bot:
        show("at the start", f"{bot.megabytes():.1f} MB", f"floor {floor.megabytes():.1f} MB")
        for sent in range(500, SOAK + 1, 500):
            await burst(bot)
            if sent % 1_000 == 0:
                await tidy(bot)
            # The floor is spared the rest, which could only count against it.
            if sent <= 5_000:
                await burst(floor)
            if sent == 5_000 or sent % 10_000 == 0:
                ours, least = bot.megabytes(), floor.megabytes()
                show(f"after {sent:,}", f"{ours:.1f} MB", f"{ours / least:.2f}× the floor's {least:.1f} MB")


async def _restart(bot: Bot) -> float:
    await bot.stop()
    began = time.monotonic()
    await bot.start()
    await (bot.game().slash(GM, "help", "") if bot.kind is Game else cheapest(bot)())
    return time.monotonic() - began


async def start(stage: Stage) -> None:
    """From starting the process to its first answer."""
    async with stage.floor() as floor, stage.sqlite(USUAL) as bot, stage.sqlite(USUAL) as new:
        times: dict[str, list[float]] = {"floor": [], "restart": [], "first start, with no database": []}
        for number in range(STARTS):
            new.env["DATABASE_URL"] = f"sqlite:///new-{number}.db"
            for seconds, started in zip(times.values(), (floor, bot, new), strict=True):
                seconds.append(await _restart(started))
        for (name, seconds), started in zip(times.items(), (floor, bot, new), strict=True):
            more = median(seconds) - median(times["floor"])
            show(name, f"{median(seconds):.2f} s", f"the floor's + {more:.2f} s", f"{started.megabytes():.1f} MB")


async def servers(stage: Stage) -> None:
    """The memory that a server takes, with 20 channels and 10 roles."""
    async with stage.sqlite(USUAL) as bot:
        await _restart(bot)
        before = bot.megabytes()
        for number in range(1_000):
            guild = bot.discord.add_guild(f"Server {number}")
            for place in range(20):
                bot.discord.add_channel(f"channel-{place}", guild)
            for place in range(9):
                bot.discord.add_role(f"Role {place}", 0, guild)
        await _restart(bot)
        show("1,000 servers more", f"{bot.megabytes() - before:.1f} MB")
