"""A simulated server with the real bot in it, on a database that is thrown away afterwards."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Twistkeeper
from bot.demo import people, skin
from bot.settings import Settings
from engine.play.runner import Runner
from engine.store.database import Database

# How many seconds the bot may take to answer. simcord's own 5 can pass on a busy laptop.
_ANSWER_TIMEOUT = 30


@dataclass(frozen=True)
class Stage:
    """The simulated server, its channels, and the people in it."""

    env: simcord.Env
    bot: Twistkeeper
    channel: simcord.ChannelHandle
    thread: simcord.ChannelHandle
    # The earlier sessions have a channel of their own, since every message in view slows each tap.
    past_channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: tuple[simcord.MemberActor, ...]
    newcomer: simcord.MemberActor

    def page(self, port: int | None = None) -> simcord.Preview:
        viewers = [*self.players, self.newcomer, self.gm]
        page = self.env.preview(self.channel, viewers=viewers, layout="channel", port=port)
        skin.dress(page, [self.channel, self.thread, self.past_channel])
        return page

    def set_clock(self, now: datetime) -> None:
        """simcord's clock stands still by itself. Moving it under a command would run out that command's deadline."""
        if not self.bot.in_flight.ids:
            self.env.backend.advance_clock(max(0, (now - self.env.now()).total_seconds()))

    async def create_game(self) -> None:
        """Sets the demo's game up with the same commands that a table would use."""
        await self.gm.slash(self.channel, "game create", name=people.GAME)
        await self.gm.slash(self.channel, "npc import", file=("cast.txt", people.CAST.encode()))
        for player, sheet in zip(self.players, people.PLAYERS.values(), strict=True):
            await player.slash(self.channel, "character import", file=("sheet.txt", sheet.encode()))

    async def start_session(self) -> None:
        await self.gm.slash(self.channel, "session start", title=people.SESSION)


@asynccontextmanager
async def open_stage(now: datetime) -> AsyncIterator[Stage]:
    """Starts the bot in a simulated server that has people and channels, and no game yet."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="twistkeeper-demo-")))
        database = await Database.open(f"sqlite:///{(folder / 'demo.db').as_posix()}")
        stack.push_async_callback(database.close)
        # Unvalidated defaults, so that nothing comes from the host's environment.
        bot = Twistkeeper(Runner(database), Settings.model_construct(shard_count=1, commands_per_minute=0))
        # simcord has no limit on edits, and waits for the bot to come to rest.
        bot.live.pause = bot.live.limit.window = 0
        env = simcord.Env(bot, settle_timeout=_ANSWER_TIMEOUT)
        env.backend.bot_user.name = "Twistkeeper"
        await env.start()
        stack.push_async_callback(env.shutdown)
        # The demo needs no background loop, and after a jump of the clock each would run every round that it missed.
        bot.outbox.loop.cancel()
        bot.live.loop.cancel()
        bot.upkeep.hourly.cancel()
        bot.upkeep.daily.cancel()
        await env.settle()

        guild = env.create_guild("Demo")
        managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        channel, gm = guild.create_text_channel("table"), guild.add_member(env.create_user(people.GM), roles=[managers])
        past_channel = guild.create_text_channel(people.PAST_CHANNEL)
        env.backend.create_thread(channel.id, people.THREAD, gm.id)
        await env.settle()
        stage = Stage(
            env=env,
            bot=bot,
            channel=channel,
            thread=channel.threads[0],
            past_channel=past_channel,
            gm=gm,
            players=tuple(guild.add_member(env.create_user(name)) for name in people.PLAYERS),
            newcomer=guild.add_member(env.create_user(people.NEWCOMER)),
        )
        stage.set_clock(now)
        yield stage
