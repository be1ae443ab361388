"""Jobs that read or write a whole campaign, and what they cost another game meanwhile."""

import asyncio
import gzip
import re
from collections import Counter
from collections.abc import Awaitable
from itertools import cycle
from statistics import median

from scripts.benchmark.campaign import GM
from scripts.benchmark.databases import LONG, OTHERS, TENFOLD
from scripts.benchmark.players import Answer, Failed, Game
from scripts.benchmark.stage import EMPTY, Bot, Stage
from scripts.benchmark.timing import in_turn, show

_CHANGED = re.compile(rb'"[0-9a-f]{12}"|"undo": "(possible|never)"')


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
