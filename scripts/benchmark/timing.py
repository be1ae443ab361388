"""Ways to time bots side by side, so that whatever slows the machine slows them all."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median, quantiles

from scripts.benchmark.databases import OTHERS
from scripts.benchmark.players import Answer, Command
from scripts.benchmark.stage import Bot

WARM_UP = 20
# A bot still has Discord's reply to read when its answer arrives, and the next one shouldn't be timed over that.
_PAUSE = 0.002


def show(label: str, *figures: object) -> None:
    print(f"  {label:<38}", ", ".join(map(str, figures)), flush=True)


@dataclass(frozen=True)
class Times:
    seconds: list[float]

    @property
    def median(self) -> float:
        return median(self.seconds)

    def __str__(self) -> str:
        return f"{1000 * self.median:.2f} ms (p95 {1000 * quantiles(self.seconds, n=20)[-1]:.2f})"


async def in_turn(commands: Mapping[str, Command], rounds: int, *bots: Bot) -> dict[str, Times]:
    """Time each command in turn, `rounds` times over.

    A round may leave up to two Effects open in each of `bots`, and those are cleared now and then.
    """
    found = {name: Times([]) for name in commands}
    for number in range(-WARM_UP, rounds):
        for name, command in commands.items():
            answer = await command()
            if number >= 0:
                found[name].seconds.append(answer.seconds)
            await asyncio.sleep(_PAUSE)
        if number % 5 == 4 or number == rounds - 1:
            for bot in bots:
                await bot.game().clear_effects()
    return found


@dataclass(frozen=True)
class Burst:
    answers: list[Answer]
    seconds: float
    cpu_seconds: float

    @property
    def rate(self) -> float:
        return len(self.answers) / self.seconds


async def burst(bot: Bot) -> Burst:
    """Ten commands in each of 50 games, all at once."""
    games = [bot.game(channel_id) for channel_id in OTHERS]
    commands = [command for step in zip(*(game.ten_commands() for game in games), strict=True) for command in step]
    began, cpu = time.monotonic(), bot.cpu_seconds()
    answers = await asyncio.gather(*(command() for command in commands))
    return Burst(answers, time.monotonic() - began, bot.cpu_seconds() - cpu)


async def tidy(bot: Bot) -> None:
    """Clear the Effects that bursts have left open. Call it after two bursts at most."""
    await asyncio.gather(*(bot.game(channel_id).clear_effects() for channel_id in OTHERS))


async def bursts(bots: Mapping[str, Bot], rounds: int) -> dict[str, list[Burst]]:
    found: dict[str, list[Burst]] = {name: [] for name in bots}
    for _ in range(rounds):
        for name, bot in bots.items():
            found[name].append(await burst(bot))
            await tidy(bot)
            await bot.at_rest()
    return found
