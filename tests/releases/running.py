"""A bot's real process on a game that is put back after each press, so that every press meets the same game."""

import json
import re
import sys
from contextlib import asynccontextmanager

from sqlalchemy import MetaData, text
from sqlalchemy.ext.asyncio import create_async_engine

from tests.loopback import FakeDiscord, spec_from_env, walk

WORLD = ("bot_user", "admin", "user", "users", "guild", "guilds", "channel", "channels", "messages", "viewers")


class Running:
    def __init__(self, discord, engine, bot):
        self.discord, self.engine, self.bot = discord, engine, bot

    async def query(self, statement):
        async with self.engine.connect() as connection:
            return [list(row) for row in await connection.execute(text(statement))]

    def assert_no_fault(self):
        # Going back after a press takes away messages that the bot is keeping live.
        assert [problem for problem in self.discord.problems if "Unknown Message" not in problem] == []
        assert not re.search("ERROR|Traceback", self.bot.log), self.bot.log

    async def keep(self):
        """This is the game to go back to."""
        tables = MetaData()
        async with self.engine.begin() as connection:
            await connection.run_sync(tables.reflect)
            self._tables = [table.name for table in tables.sorted_tables if table.name != "game"]
            for name in tables.tables:
                await connection.execute(text(f'CREATE TABLE kept_{name} AS SELECT * FROM "{name}"'))
        columns = ", ".join(
            f"{column.name} = excluded.{column.name}" for column in tables.tables["game"].c if not column.primary_key
        )
        self._restore_game = (
            f"INSERT INTO game SELECT * FROM kept_game WHERE true ON CONFLICT (game_id) DO UPDATE SET {columns}"
        )
        self._messages = json.dumps(self.discord.messages)
        self._turns = await self.query("SELECT turn FROM game")

    async def go_back(self):
        self.discord.messages = json.loads(self._messages)
        if await self.query("SELECT turn FROM game") == self._turns:
            return
        async with self.engine.begin() as connection:
            # The game's own row stays, since the bot may be noting a card of it just now.
            await connection.execute(text(self._restore_game))
            for name in reversed(self._tables):
                await connection.execute(text(f'DELETE FROM "{name}"'))
            for name in self._tables:
                await connection.execute(
                    text(f'INSERT INTO "{name}" SELECT * FROM kept_{name} WHERE true ON CONFLICT DO NOTHING')
                )

    async def outcome(self, result):
        """What came of a press, in terms that outlast any wording or layout."""
        assert await result.wait_for_answer(30), result.payload["data"]
        logged = await self.query(f"SELECT kind FROM action WHERE interaction_id = {result.payload['id']}")
        return {
            "refused": "🚫" in result.text,
            "form": bool(result.modal),
            "logged": sorted(kind for (kind,) in logged),
            "purses": await self.query("SELECT session, seat_id, twists FROM purse ORDER BY 1, 2"),
        }


def controls(holder):
    """Of a message or a form."""
    return [control for control in walk(holder["components"]) if "custom_id" in control]


def action_of(control):
    return re.split("[:#]", control["custom_id"])[0]


def environment(source, url):
    return {"PYTHONPATH": str(source), "DATABASE_URL": url, "COMMANDS_PER_MINUTE": "0"}


@asynccontextmanager
async def started(source, url, folder, world=None):
    """Runs the code in `source`. `world` is a Discord as an earlier run left it."""
    engine = create_async_engine(
        url.replace("sqlite:", "sqlite+aiosqlite:").replace("postgresql:", "postgresql+asyncpg:")
    )
    async with FakeDiscord(spec=spec_from_env()) as discord:
        if world:
            vars(discord).update(world, commands={None: world["commands"]})
        env = environment(source, url) | {"TMPDIR": str(folder)}
        bot = await discord.launch([sys.executable, "-m", "bot"], env=env, cwd=folder, timeout=60)
        try:
            yield Running(discord, engine, bot)
        finally:
            await engine.dispose()
