"""Starting bots, each on a loopback Discord of its own and a fresh copy of its database."""

import asyncio
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path

from bot.runtime.live import PAUSE
from engine.store.backup import move
from scripts.benchmark import floor
from scripts.benchmark.campaign import GM, HEROES, PLAYERS, SERVERS, server_of
from scripts.benchmark.databases import MAIN, OTHERS, USUAL, Size, prepared
from scripts.benchmark.players import Failed, FloorGame, Game, account
from tests.loopback import EVERYONE, BotProcess, FakeDiscord

ROOT = Path(__file__).parents[2]
# Channels with no game, to import into.
EMPTY = range(1_000_000, 1_000_003)


@dataclass
class Bot:
    discord: FakeDiscord
    folder: Path
    argv: list[str]
    env: dict[str, str]
    kind: type[Game] = Game
    processes: list[BotProcess] = field(default_factory=list)
    _games: dict[int, Game] = field(default_factory=dict)

    async def start(self) -> None:
        """Start one process for each shard."""
        env = {"PYTHONPATH": str(ROOT), "COMMANDS_PER_MINUTE": "0", "BACKUPS_KEPT": "0", **self.env}
        for shard in range(self.discord.shards):
            shard_ids = [shard] if self.discord.shards > 1 else None
            self.processes.append(await self.discord.launch(self.argv, env=env, cwd=self.folder, shard_ids=shard_ids))

    async def stop(self) -> None:
        while self.processes:
            process = self.processes.pop()
            await process.stop()
            if re.search("ERROR|Traceback", process.log) or self.discord.problems:
                raise Failed(f"The bot had trouble: {self.discord.problems[:5]}\n{process.log[-3000:]}")

    async def post_boards(self) -> None:
        for channel_id in (MAIN, *OTHERS):
            await self.game(channel_id).status()
        await self.at_rest()

    async def at_rest(self) -> None:
        """Wait until the bot has asked nothing of Discord for longer than it pauses between two redraws."""
        asked = None
        while asked != len(self.discord.requests):
            asked = len(self.discord.requests)
            await asyncio.sleep(PAUSE + 0.3)

    def game(self, channel_id: int = MAIN) -> Game:
        return self._games.setdefault(channel_id, self.kind(self.discord, channel_id))

    def megabytes(self, field: str = "VmRSS") -> float:
        """The bot's resident memory now or, with `VmHWM`, at its peak."""
        statuses = "".join(Path(f"/proc/{shard.process.pid}/status").read_text() for shard in self.processes)
        return sum(map(int, re.findall(rf"{field}:\s+(\d+)", statuses))) / 1024

    def cpu_seconds(self) -> float:
        stats = (
            Path(f"/proc/{shard.process.pid}/stat").read_text().rpartition(")")[2].split() for shard in self.processes
        )
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def _furnish(discord: FakeDiscord, games: int) -> None:
    """Give Discord the servers, channels and people that the prepared games expect."""
    discord.users |= {str(person.user_id): account(person) for person in (GM, *PLAYERS)}
    for guild_id in (str(server_of(number)) for number in range(SERVERS)):
        guild = discord.guilds[guild_id] = {**discord.guild, "id": guild_id, "roles": []}
        discord.add_role("@everyone", EVERYONE, guild)["id"] = guild_id
    for channel_id in (*range(MAIN, MAIN + games), *EMPTY):
        place = {"id": str(channel_id), "guild_id": str(server_of(channel_id))}
        discord.channels[str(channel_id)] = discord.channel | place


class Stage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @asynccontextmanager
    async def _bot(self, argv: list[str], size: Size = USUAL, shards: int = 1) -> AsyncIterator[Bot]:
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            async with FakeDiscord(shards=shards) as discord:
                _furnish(discord, size.games)
                bot = Bot(discord, Path(folder), [sys.executable, *argv], {})
                yield bot
                await bot.stop()

    @asynccontextmanager
    async def floor(self) -> AsyncIterator[Bot]:
        async with self._bot([floor.__file__]) as bot:
            bot.kind, bot.env["FLOOR_DB"] = FloorGame, "floor.db"
            with closing(sqlite3.connect(bot.folder / "floor.db")) as database, database:
                database.executescript(floor.SCHEMA)
                balances = [(channel_id, hero, 10**9) for channel_id in (MAIN, *OTHERS) for hero in HEROES]
                database.executemany("INSERT INTO balance VALUES (?, ?, ?)", balances)
            await bot.start()
            yield bot

    @asynccontextmanager
    async def sqlite(self, size: Size) -> AsyncIterator[Bot]:
        async with self._bot(["-m", "bot"], size) as bot:
            shutil.copy(await prepared(size, self.folder), bot.folder / "games.db")
            # Or the first commits would wait for the copy to reach the disk.
            os.sync()
            bot.env["DATABASE_URL"] = "sqlite:///games.db"
            await bot.start()
            await bot.post_boards()
            yield bot

    @asynccontextmanager
    async def postgres(self, size: Size, url: str, processes: int) -> AsyncIterator[Bot]:
        await move(f"sqlite:///{await prepared(size, self.folder)}", url)
        async with self._bot(["-m", "bot"], size, processes) as bot:
            bot.env["DATABASE_URL"] = url
            await bot.start()
            await bot.post_boards()
            yield bot
