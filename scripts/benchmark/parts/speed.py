"""Commands and bursts, against the floor."""

from collections.abc import Mapping
from functools import partial
from statistics import median

from scripts.benchmark.campaign import PLAYERS
from scripts.benchmark.databases import TENFOLD, USUAL
from scripts.benchmark.players import Command, FloorGame, Game
from scripts.benchmark.stage import Bot, Stage
from scripts.benchmark.timing import Times, burst, bursts, in_turn, show
from tests.support.postgres import Postgres, find_programs

ROUNDS = 200
BURSTS = 5


def cheapest(bot: Bot) -> Command:
    """The floor's only command, or ours that costs least."""
    game = bot.game()
    return game.spend if isinstance(game, FloorGame) else game.twists


def _moves(game: Game) -> dict[str, Command]:
    return {
        "/take-complication": game.complication,
        "/theme, Minor": game.minor_theme,
        "/gm twists": game.gift,
        "/theme, Trivial": game.trivial_theme,
    }


async def _against_floor(floor: Bot, commands: Mapping[str, Command], *tidied: Bot) -> None:
    """The floor runs before each of `commands`, so that both have always just been idle."""
    # Until its write-ahead log stops growing, the floor's commits are slower than they will be.
    await burst(floor)
    paired: dict[str, Command] = {}
    for name, command in commands.items():
        paired |= {f"floor before {name}": cheapest(floor), name: command}
    times = await in_turn(paired, ROUNDS, *tidied)
    least = Times([taken for name in commands for taken in times[f"floor before {name}"].seconds])
    times["all of them"] = Times([taken for name in commands for taken in times[name].seconds])
    show("floor", least)
    for name in (*commands, "all of them") if len(commands) > 1 else commands:
        show(name, times[name], f"{times[name].median / least.median:.2f}× the floor")


async def _bursts_against_floor(floor: Bot, bots: Mapping[str, Bot]) -> None:
    found = await bursts({"floor": floor, **bots}, BURSTS)
    for name, runs in found.items():
        rates, answers = [run.rate for run in runs], [answer for run in runs for answer in run.answers]
        show(
            name,
            f"{median(rates):.0f}/s ({min(rates):.0f}–{max(rates):.0f})",
            f"{median(rates) / median(run.rate for run in found['floor']):.2f}× the floor",
            f"slowest first response {max(answer.result.ack_seconds or 0 for answer in answers):.2f} s",
            f"{sum(answer.result.deferred for answer in answers)} of {len(answers)} deferred",
            f"{1000 * sum(run.cpu_seconds for run in runs) / len(answers):.2f} ms of CPU each",
        )


async def spend(stage: Stage) -> None:
    """A spend or gain, from the interaction to the full answer."""
    async with stage.floor() as floor, stage.sqlite(USUAL) as bot:
        await _against_floor(floor, _moves(bot.game()), bot)


async def rush(stage: Stage) -> None:
    """Bursts of 500 spends and gains over 50 games."""
    async with stage.floor() as floor, stage.sqlite(USUAL) as bot:
        await _bursts_against_floor(floor, {"SQLite": bot})


async def twists(stage: Stage) -> None:
    """/twists, with 92 Effects open."""
    async with stage.floor() as floor, stage.sqlite(USUAL) as bot:
        game = bot.game()
        # The campaign leaves each player one.
        for seat in [*range(len(PLAYERS))] * 11:
            await game.complication(seat)
            await game.minor_theme(seat)
        await bot.at_rest()
        await _against_floor(floor, {"/twists": game.twists})


async def autocomplete(stage: Stage) -> None:
    """Autocomplete among 500 NPCs."""
    async with stage.floor() as floor, stage.sqlite(TENFOLD) as bot:
        typing = {f"typed {typed!r}": partial(bot.game().autocomplete, typed) for typed in ("", "m", "mara", "holt")}
        await _against_floor(floor, typing)


async def postgres(stage: Stage) -> None:
    """PostgreSQL on the same machine, with fsync on."""
    if find_programs() is None:
        show("skipped", "PostgreSQL's initdb was not found")
        return
    with Postgres(durable=True) as server:
        async with (
            stage.floor() as floor,
            stage.postgres(USUAL, server.new_database(), 1) as single,
            stage.postgres(USUAL, server.new_database(), 2) as sharded,
        ):
            await _against_floor(floor, _moves(single.game()), single)
            await _bursts_against_floor(floor, {"bursts, one process": single, "bursts, two processes": sharded})
