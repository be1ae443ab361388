"""Runs the bot: opens the database, logs in to Discord, stays connected, and shuts down in order."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.client import Twistkeeper
from bot.hosting import heartbeat, interpreter, network
from bot.hosting.errors import PORTAL, SetupError
from bot.settings import Settings
from engine.play.runner import Runner
from engine.store import backup
from engine.store.database import Database, DatabaseTrouble

log = logging.getLogger("twistkeeper")
WRONG_TOKEN = f"Discord refused DISCORD_TOKEN: reset the token on your Bot page at {PORTAL}, and set the new one."
NEW_DATABASE = (
    "This database is NEW and holds no games. If you had some, check DATABASE_URL and the working folder, "
    "and that this host keeps its disk between starts. twistkeeper restore brings back a backup"
)
HOUR = 3600
CLOSE_CODES = {
    4004: WRONG_TOKEN,
    4010: "Discord refused these shards: check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord wants more shards for this many servers: raise SHARD_COUNT, or leave it unset.",
}


async def serve(settings: Settings) -> None:
    """Runs until it is cancelled, and then finishes what is in flight."""
    interpreter.tune_threads()
    async with AsyncExitStack() as cleanup:
        # The database comes first, so that a restart loop over a bad one uses none of the day's logins.
        database = await Database.open(settings.database_url)
        cleanup.push_async_callback(database.close)
        log.info("Database: %s", database.where)
        if database.is_new:
            log.info(NEW_DATABASE)
        await database.scrub(in_play=False)
        if database.path:
            backups = asyncio.create_task(_back_up_daily(database.path, settings.backups_kept, database.is_new))
            cleanup.callback(backups.cancel)
        bot = Twistkeeper(Runner(database), settings)
        cleanup.push_async_callback(bot.finish)
        with _explaining_errors(bot, settings):
            await bot.login(settings.discord_token.get_secret_value())
            interpreter.tune_collector()
            await _pace_logins(bot)
            # In a task of its own, because discord.py swallows a cancellation that comes while it reconnects.
            connection = asyncio.create_task(bot.connect())
            try:
                await _watch(bot, connection)
            except asyncio.CancelledError:
                log.info("Stopping, once the commands in flight are answered")
                raise
            finally:
                heartbeat.clear()
                connection.cancel()


async def _back_up_daily(path: Path, kept: int, is_new: bool) -> None:
    # If the real database was lost, its host needs time to restore a backup before the old ones expire.
    await asyncio.sleep(HOUR if is_new else 0)
    while True:
        try:
            if copy := await backup.daily(path, kept):
                log.info("Backed up to %s", copy)
        except (DatabaseTrouble, OSError) as error:
            log.warning("The daily backup failed, and will be tried again in an hour. %s", error)
        await asyncio.sleep(HOUR)


async def _pace_logins(bot: Twistkeeper) -> None:
    """Discord resets the token of a bot that uses up the day's logins, as one restarted in a loop would."""
    limits = await bot.fetch_session_start_limits()
    if limits.remaining < limits.total / 2:
        starts_left = max(1, limits.remaining // (bot.shard_count or 1))
        pause = limits.reset_after / 1000 / starts_left
        log.warning("Only %d of today's logins are left: waiting %.0f s to make them last", limits.remaining, pause)
        await asyncio.sleep(pause)


async def _watch(bot: Twistkeeper, connection: asyncio.Task[None]) -> None:
    """Keeps the health check's file up to date until the connection ends, which is always an error."""
    announced = False
    while not connection.done():
        if bot.gateway_connected:
            heartbeat.beat()
            if not announced:
                log.info("Connected as %s. To invite it to a server, open %s", bot.user, bot.invite_url)
                announced = True
        else:
            heartbeat.clear()
        await asyncio.wait([connection], timeout=1 if announced else 0.1)
    connection.result()
    raise SetupError("Discord closed the connection: start Twistkeeper again.")


@contextmanager
def _explaining_errors(bot: Twistkeeper, settings: Settings) -> Iterator[None]:
    """Turns the errors that a host can put right into a `SetupError`. Any other is a bug, and keeps its traceback."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}: start Twistkeeper again."
        raise SetupError(CLOSE_CODES.get(error.code, closed)) from None
    except discord.HTTPException as error:
        if error.status == 400:
            raise
        if error.status in (403, 404) and settings.discord_guild_id and bot.application_id:
            raise SetupError(
                f"The bot isn't in the server that DISCORD_GUILD_ID names: check it, or invite it with {bot.invite_url}"
            ) from None
        raise SetupError(f"Discord answered with HTTP error {error.status}: try again in a while.") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError) as error:
        raise SetupError(network.explain(error)) from None
