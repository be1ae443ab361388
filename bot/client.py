"""The bot: its connection, its commands, and its background loops."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import cogs
from bot.cogs.board.subjects import subject_of
from bot.cogs.notices import messages as notices
from bot.cogs.shared import receipts
from bot.cogs.shared.live import draw
from bot.runtime.admission import DuplicateCheck, InFlight, RateLimit
from bot.runtime.client import Client
from bot.runtime.interactions import Interaction
from bot.runtime.invite import invite_url
from bot.runtime.live import LiveCards
from bot.runtime.outbox import Outbox, Wording
from bot.runtime.respond import answer_error, answer_press
from bot.runtime.sync import sync_commands
from bot.runtime.upkeep import Upkeep
from bot.settings import Settings
from bot.ui import Card, rendering
from engine.play.board import live_cards
from engine.play.runner import Runner
from engine.rules.refusals import NotNow

# Where a command can be used and installed, unless it says otherwise.
CONTEXTS, INSTALLS = app_commands.AppCommandContext(guild=True), app_commands.AppInstallationType(guild=True)
# Seconds at a stop for commands in flight, and for each of the two steps after: inside the 10 that Docker allows.
_DRAIN_TIMEOUT, _STEP_TIMEOUT = 7, 1
log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[Client]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause: Exception = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = NotNow("Your Discord has an old copy of that command. Restart Discord, and try again.")
        if interaction.type is not discord.InteractionType.autocomplete:
            await answer_error(interaction, cause)


class Twistkeeper(Client):
    def __init__(self, runner: Runner, settings: Settings) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=CONTEXTS,
            allowed_installs=INSTALLS,
            max_messages=None,
            # Or a burst would open a connection for every answer, each with its buffers.
            connector=aiohttp.TCPConnector(limit=100),
            shard_count=settings.shard_count,
        )
        self.shard_ids = settings.shard_ids
        self.runner, self.settings = runner, settings
        self.duplicates, self.rate_limit = DuplicateCheck(), RateLimit(settings.commands_per_minute)
        self.in_flight = InFlight()
        self.subject_of, self.render = subject_of, self._render
        self._mentions: dict[str, int] = {}
        self.live = LiveCards(self, runner, self.serves, draw, self.render, self.in_flight)
        runner.on_commit = self.live.wake
        self.outbox = Outbox(
            runner,
            self.live.poster,
            self.live,
            self.in_flight,
            self.serves,
            Wording(receipts.late, notices.message, self.render),
        )
        self.upkeep = Upkeep(self, self.serves, lambda: self.gateway_connected)
        # The shards that are between connections, with the servers that each had.
        self._away: dict[int, list[discord.Guild]] = {}
        self.left = {}
        self._finishing = False

    async def setup_hook(self) -> None:
        await cogs.add_to(self)
        await self.add_cog(self.upkeep)
        # Of several processes, only the one with shard 0 registers commands.
        await self._sync(register=self.serves(0))
        self.outbox.loop.start()
        self.live.loop.start()

    async def _sync(self, *, register: bool) -> None:
        self.command_ids = await sync_commands(self, self.settings.discord_guild_id, register=register)
        named = (
            command.qualified_name for command in self.tree.walk_commands() if isinstance(command, app_commands.Command)
        )
        self._mentions = {name: self.command_ids[top] for name in named if (top := name.split()[0]) in self.command_ids}

    def _render(self, card: Card, *, editing: bool = False) -> dict[str, Any]:
        return rendering.message(card, self._mentions, editing=editing)

    async def on_ready(self) -> None:
        # Nothing would cancel a chore that began during a stop, and it would find the connections closed.
        if not (self._finishing or self.upkeep.hourly.is_running()):
            self.upkeep.hourly.start()
            self.upkeep.daily.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._away[shard_id] = [guild for guild in self.guilds if guild.shard_id == shard_id]

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._away.pop(shard_id, None)

    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session replaces each server that it lists, but discord.py keeps those that left in between."""
        self.left |= {guild.id: guild for guild in self._away.pop(shard_id, ()) if self.get_guild(guild.id) is guild}

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.left.pop(guild.id, None)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        # A server's own commands are deleted when the bot is kicked from it.
        if guild.id == self.settings.discord_guild_id:
            await self._sync(register=True)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._catch_up_in(thread.id, thread.parent_id)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if not update.data["thread_metadata"]["archived"]:
            await self._catch_up_in(update.thread_id, update.parent_id)

    async def _catch_up_in(self, thread_id: int, parent_id: int) -> None:
        """The bot has been added to a thread, or one has been reopened, so its messages can be edited again."""
        self.live.unreachable.reached(thread_id)
        if game_id := await live_cards.game_in(self.runner, thread_id, parent_id):
            self.live.wake(game_id)
            self.outbox.wake(game_id)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await answer_press(interaction)

    def serves(self, guild_id: int) -> bool:
        count, ours = self.settings.shard_count, self.settings.shard_ids
        return not (count and ours) or (guild_id >> 22) % count in ours

    @property
    def gateway_connected(self) -> bool:
        """An open socket isn't enough: a shard has one before Discord has taken it back."""
        closed = [shard.is_closed() for shard in self.shards.values()]
        return self.is_ready() and bool(closed) and not any(closed) and not self._away

    @property
    def invite_url(self) -> str:
        return invite_url(self.application_id)

    async def finish(self) -> None:
        """Answer the interactions that are in flight, store what was sent, and disconnect."""
        self._finishing = True
        await self.in_flight.drain(_DRAIN_TIMEOUT)
        loops = [
            task
            for loop in (self.upkeep.hourly, self.upkeep.daily, self.outbox.loop, self.live.loop)
            if (task := loop.get_task())
        ]
        loops += [*self.live.close(), *self.outbox.close()]
        for task in loops:
            task.cancel()
        try:
            async with asyncio.timeout(_STEP_TIMEOUT):
                # Or the loop's end would cancel them again, in the middle of closing a connection.
                if loops:
                    await asyncio.wait(loops)
                await self.outbox.flush()
                await self.live.flush()
        except Exception as error:
            log.warning("The last receipts may be announced again at the next start: %r", error)
        # Interactions that arrived meanwhile are still being told that the bot is restarting.
        await self.in_flight.drain(_STEP_TIMEOUT)
        await self.close()
