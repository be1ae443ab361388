"""Keeping the games in step with Discord: servers that removed the bot, and channels that were deleted."""

import logging
from collections.abc import Callable

import discord
from discord.ext import commands, tasks

from bot.runtime.client import Client
from engine.play import games
from engine.play.games import removed_servers, upkeep

UNKNOWN_CHANNEL = 10003
log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    def __init__(self, bot: Client, serves: Callable[[int], bool], connected: Callable[[], bool]) -> None:
        self._bot, self._serves, self._connected = bot, serves, connected

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await removed_servers.joined(self._bot.runner, self._bot.application_id or 0, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await removed_servers.left(self._bot.runner, self._bot.application_id or 0, guild.id, discord.utils.utcnow())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await games.drop_channel(self._bot.runner, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await games.drop_channel(self._bot.runner, deleted.thread_id)

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        """Purge the games of servers that removed the bot, and tidy the database.

        A server in an outage is still listed, as unavailable, so it doesn't count as gone.
        """
        if not self._connected():
            return
        bot, now = self._bot, discord.utils.utcnow()
        try:
            present = {guild.id for guild in bot.guilds if bot.is_in(guild.id)}
            if purged := await removed_servers.sweep(bot.runner, bot.application_id or 0, self._serves, present, now):
                log.info("Purged %d games from servers that removed the bot", purged)
        except Exception:
            log.exception("The hourly purge failed, and will be tried again")
        try:
            await upkeep.tidy(bot.runner, now)
        except Exception:
            log.exception("The hourly tidying failed, and will be tried again")

    @tasks.loop(hours=24)
    async def daily(self) -> None:
        """Forget the deleted channels that Discord didn't tell us of.

        It says nothing while the bot is off, of threads that go with their channel, or in a server that the bot isn't
        in.
        """
        try:
            for channel_id in await games.linked_channels(self._bot.runner, self._serves):
                if await self._is_deleted(channel_id):
                    await games.drop_channel(self._bot.runner, channel_id)
        except Exception:
            log.exception("The daily look for deleted channels failed, and will be tried again")

    async def _is_deleted(self, channel_id: int) -> bool:
        try:
            # An archived thread isn't cached either, so only Discord can tell.
            if self._bot.get_channel(channel_id) is None:
                await self._bot.fetch_channel(channel_id)
        except discord.HTTPException as error:
            return error.code == UNKNOWN_CHANNEL
        return False
