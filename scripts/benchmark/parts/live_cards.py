"""What keeping a board up to date costs."""

import asyncio
import time
from collections import Counter
from itertools import cycle, islice
from statistics import median

from scripts.benchmark.databases import OTHERS, USUAL
from scripts.benchmark.stage import Bot, Stage
from scripts.benchmark.timing import show


async def _play_to_a_board(bot: Bot, channel_id: int, actions: int, pause: float) -> float:
    """Returns the seconds from the last answer until the board shows it."""
    game = bot.game(channel_id)
    # The last leaves a balance that no other did, so the board can't seem right too soon.
    for command in islice(cycle((game.trivial_theme, game.gift)), actions - 1):
        await command()
        await asyncio.sleep(pause)
    receipt = await game.complication()
    answered = time.monotonic()
    return await game.shown_on_board(receipt) - answered


async def board(stage: Stage) -> None:
    """Requests to Discord for each action, and how long a board takes to catch up, in ten games at once."""
    async with stage.sqlite(USUAL) as bot:
        paces = {"one action": (1, 0.0), "5 actions, 5 s apart": (5, 5.0), "20 actions in 10 s": (20, 0.5)}
        for number, (name, (actions, pause)) in enumerate(paces.items()):
            before, channel_ids = len(bot.discord.requests), OTHERS[10 * number :][:10]
            lags = await asyncio.gather(*(_play_to_a_board(bot, place, actions, pause) for place in channel_ids))
            await bot.at_rest()
            methods = Counter(request["method"] for request in bot.discord.requests[before:])
            show(
                name,
                f"{methods.total() / actions / len(lags):.2f} requests an action",
                f"{methods['PATCH'] / len(lags):.1f} edits a game",
                f"board right after {median(lags):.2f} s (worst {max(lags):.2f})",
            )
