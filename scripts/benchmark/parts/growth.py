"""Bigger games, against a usual one."""

from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial

from scripts.benchmark.databases import CROWD, FULL, FULLEST, MANY_GAMES, TENFOLD, USUAL, Size
from scripts.benchmark.pages import MAIN_PAGES, OTHER_PAGES, RARE_LOG, TWISTS, Asked
from scripts.benchmark.players import Game
from scripts.benchmark.stage import Stage
from scripts.benchmark.timing import in_turn, show

ROUNDS = 60
_SPEND = {"/theme, Trivial": Game.gain_and_spend}


async def _against_usual(stage: Stage, sizes: Sequence[Size], asked: Mapping[str, Asked]) -> None:
    async with AsyncExitStack() as stack:
        bots = {size.name: await stack.enter_async_context(stage.sqlite(size)) for size in (USUAL, *sizes)}
        for label, command in asked.items():
            games = {name: partial(command, bot.game()) for name, bot in bots.items()}
            usual, *others = (await in_turn(games, ROUNDS)).values()
            ratios = (
                f"{size.name} {other.median / usual.median:.2f}×" for size, other in zip(sizes, others, strict=True)
            )
            show(label, f"usual {usual}", *ratios)


async def scale(stage: Stage) -> None:
    """A usual campaign, one with 10× a long one's history and cast, and a usual one among 10,000 games."""
    asked = {**MAIN_PAGES, **RARE_LOG, **_SPEND, "a press on a conflict's card": Game.conflict_click}
    await _against_usual(stage, (TENFOLD, MANY_GAMES), asked)


async def ceilings(stage: Stage) -> None:
    """Every page that can grow, in a game that is at its ceilings."""
    await _against_usual(stage, (FULL, FULLEST), MAIN_PAGES | OTHER_PAGES)


async def crowd(stage: Stage) -> None:
    """A spend and /twists, in a usual game with 200 people and in a full one with 200."""
    await _against_usual(stage, (CROWD, FULLEST), {**_SPEND, **TWISTS})
