"""What is measured. The docstrings are the help and the headings."""

import asyncio
import gzip
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle, islice
from statistics import median

from scripts.benchmark.campaign import GM, PLAYERS
from scripts.benchmark.databases import CROWDED, FULL, FULLEST, LONG, OTHERS, TENFOLD, USUAL, Size
from scripts.benchmark.players import Answer, Command, Failed, FloorGame, Game
from scripts.benchmark.stage import EMPTY, Bot, Stage
from scripts.benchmark.timing import Times, burst, bursts, in_turn, tidy
from tests.support.postgres import Postgres, find_programs

ROUNDS = 200
PAGE_ROUNDS = 60
BURSTS = 5
SOAK = 50_000
STARTS = 5
_CHANGED = re.compile(rb'"[0-9a-f]{12}"|"undo": "(possible|never)"')
Asked = Callable[[Game], Awaitable[Answer]]
_PAGES = (Game.status, Game.twists, Game.gms_twists, Game.effects, Game.log, Game.cast, Game.plots, Game.latest_recap)


def show(label: str, *figures: object) -> None:
    print(f"  {label:<38}", ", ".join(map(str, figures)), flush=True)


def _cheapest(bot: Bot) -> Command:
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
        paired |= {f"floor before {name}": _cheapest(floor), name: command}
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


async def _play_to_a_board(bot: Bot, channel_id: int, actions: int, pause: float) -> float:
    """Returns the seconds from the last answer until the board shows it."""
    game = bot.game(channel_id)
    # The last leaves a balance that no other did, so the board can't seem right too soon.
    for command in islice(cycle((game.trivial_theme, game.gift)), actions - 1):
        await command()
        await asyncio.sleep(pause)
    receipt = await game.complication()
    answered = time.monotonic()
    return await game.shown_on(bot.boards[channel_id], receipt) - answered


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


async def autocomplete(stage: Stage) -> None:
    """Autocomplete among 500 NPCs."""
    async with stage.floor() as floor, stage.sqlite(TENFOLD) as bot:
        typing = {f"typed {typed!r}": partial(bot.game().autocomplete, typed) for typed in ("", "m", "mara", "holt")}
        await _against_floor(floor, typing)


async def _against_usual(stage: Stage, sizes: Sequence[Size], asked: Sequence[Asked], rounds: int) -> None:
    async with AsyncExitStack() as stack:
        bots = {size.name: await stack.enter_async_context(stage.sqlite(size)) for size in (USUAL, *sizes)}
        for command in asked:
            games = {name: partial(command, bot.game()) for name, bot in bots.items()}
            usual, *others = (await in_turn(games, rounds)).values()
            ratios = (
                f"{size.name} {other.median / usual.median:.2f}×" for size, other in zip(sizes, others, strict=True)
            )
            show(command.__name__.replace("_", " "), f"usual {usual}", *ratios)


async def scale(stage: Stage) -> None:
    """A usual campaign, one with 10× a long one's history and cast, and a usual one among 10,000 games."""
    asked = (*_PAGES, Game.log_of_a_rare_npc, Game.gain_and_spend, Game.conflict_click)
    await _against_usual(stage, (TENFOLD, CROWDED), asked, PAGE_ROUNDS)


async def ceilings(stage: Stage) -> None:
    """Pages of a game with 1,000 NPCs, 2,000 open Effects, 50 open conflicts and 25 Plots."""
    await _against_usual(stage, (FULL, FULLEST), _PAGES, PAGE_ROUNDS)


async def _meanwhile(bot: Bot, label: str, work: Awaitable[Answer]) -> Answer:
    """Another game spends and gains 20 times a second for as long as `work` takes."""
    task, game, waits = asyncio.ensure_future(work), bot.game(OTHERS[0]), []
    for command in cycle((game.gift, game.trivial_theme)):
        waits.append((await command()).seconds)
        if task.done() and len(waits) % 2 == 0:
            break
        await asyncio.wait([task], timeout=0.05)
    answer = task.result()
    others = f"another game: median {1000 * median(waits):.0f} ms, worst {1000 * max(waits):.0f} ms"
    show(label, f"{answer.seconds:.2f} s", others, f"peak {bot.megabytes('VmHWM'):.0f} MB")
    return answer


async def _export(bot: Bot, label: str, game: Game) -> tuple[str, bytes]:
    answer = await _meanwhile(bot, label, game.slash(GM, "game export", "The whole game"))
    assert answer.result.message
    file = answer.result.message["attachments"][0]
    return file["filename"], bot.discord.files[file["id"]]


def _unpacked(data: bytes) -> bytes:
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def _records(export: bytes) -> Counter[bytes]:
    """Without what an import changes: ids are new, and its history can't be undone."""
    return Counter(_CHANGED.sub(b"", line.rstrip(b",")) for line in export.splitlines() if line.startswith(b"  {"))


async def bulk(stage: Stage) -> None:
    """Recap, chronicle, export, import, deletion and erasure, of a long campaign and of one 10× as long."""
    for size in (LONG, TENFOLD):
        async with stage.sqlite(size) as bot:
            show(f"{size.name}: recap", (await in_turn({"recap": bot.game().recap}, 50))["recap"])
            chronicle = bot.game().slash(GM, "session recap", "chronicle", campaign=True)
            await _meanwhile(bot, f"{size.name}: chronicle", chronicle)
            file = await _export(bot, f"{size.name}: export", bot.game())
            copy = bot.game(EMPTY[0])
            await _meanwhile(bot, f"{size.name}: import", copy.slash(GM, "game import", "Tides", file=file))
            again = await _export(bot, f"{size.name}: export of the import", copy)
            await _meanwhile(bot, f"{size.name}: deletion", copy.delete())
            await _meanwhile(bot, f"{size.name}: erasure, in 51 games", bot.game().erase())
            show(f"{size.name}: memory afterwards", f"{bot.megabytes():.0f} MB")
        first, second = _unpacked(file[1]), _unpacked(again[1])
        before, after = _records(first), _records(second)
        # The import is itself an action.
        if before - after or (after - before).total() != 1:
            raise Failed(f"The import differs from the export: {[*(before - after), *(after - before)][:2]}")
        sizes = f"{len(first) / 2**20:.1f} MB", f"sent as {len(file[1]) / 2**20:.1f} MB"
        show(f"{size.name}: file", f"{before.total():,} records", *sizes, "the same after the round trip")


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
    await (bot.game().slash(GM, "help", "") if bot.kind is Game else _cheapest(bot)())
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


PARTS = {
    part.__name__: part
    for part in (spend, rush, twists, board, autocomplete, scale, ceilings, bulk, memory, start, servers, postgres)
}
