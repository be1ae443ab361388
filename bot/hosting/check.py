"""`twistkeeper check` reports whether the set-up is in order. It changes nothing, and never joins the gateway."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

import aiohttp
import discord
from discord.ext import commands

from bot import cogs
from bot.client import CONTEXTS, INSTALLS
from bot.hosting import network
from bot.hosting.errors import PORTAL
from bot.runtime import sync
from bot.runtime.invite import PERMISSIONS, invite_url, lacking
from bot.settings import Settings
from engine.store import check as database
from engine.store.errors import DatabaseTrouble

OK, NOTE, FIX = "ok", "note", "FIX"


@dataclass(frozen=True)
class Finding:
    """One line of the report. Its level is `OK`, `NOTE` (worth knowing) or `FIX` (it stops people playing)."""

    level: str
    subject: str
    text: str


async def run(settings: Settings) -> bool:
    """Prints what it finds, and returns whether there is nothing to fix."""
    findings = [await _database(settings.database_url), *[finding async for finding in _discord(settings)]]
    for finding in findings:
        print(f"{finding.level:<5}{finding.subject}: {finding.text}")
    return all(finding.level != FIX for finding in findings)


async def _database(url: str) -> Finding:
    try:
        return Finding(OK, "Database", await database.check(url))
    except DatabaseTrouble as trouble:
        return Finding(FIX, "Database", str(trouble))


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    remedy = f"press Reset Token on your application's Bot page at {PORTAL}, and set DISCORD_TOKEN to the new one."
    if not settings.discord_token:
        yield Finding(FIX, "Token", f"There is none: {remedy}")
        return
    intents = discord.Intents(guilds=True)
    bot = commands.Bot(commands.when_mentioned, intents=intents, allowed_contexts=CONTEXTS, allowed_installs=INSTALLS)
    try:
        async with bot:
            await bot.login(settings.discord_token.get_secret_value())
            assert bot.application
            yield Finding(OK, "Token", f"It is that of {bot.user}, application {bot.application.id}.")
            for finding in _application(bot.application):
                yield finding
            yield await _servers(bot)
            yield await _commands(bot, settings.discord_guild_id)
    except discord.LoginFailure:
        yield Finding(FIX, "Token", f"Discord refused it: {remedy}")
    except discord.HTTPException as error:
        yield Finding(FIX, "Discord", f"It answered with HTTP error {error.status}: try again in a while.")
    except (aiohttp.ClientError, OSError) as error:
        yield Finding(FIX, "Discord", network.explain(error))


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    page = f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        text = f"Discord sends every command to its Interactions Endpoint URL: empty that at {page}/information"
        yield Finding(FIX, "Application", text)
    if application.bot_require_code_grant:
        yield Finding(FIX, "Application", f"No invite link works: switch off Requires OAuth2 Code Grant at {page}/bot")
    if sync.user_install_is_off(application):
        text = f"User Install is off, so nobody can add the bot to their own account. See {page}/installation"
        yield Finding(NOTE, "Install", text)
    in_servers = application.guild_integration_config
    link = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if application.user_integration_config and not in_servers:
        yield Finding(FIX, "Install", f"No server can add the bot: switch on Guild Install at {page}/installation")
    elif link and ("bot" not in link.scopes or lacking(link.permissions)):
        needed = ", ".join(lacking(link.permissions) if "bot" in link.scopes else PERMISSIONS.values())
        yield Finding(
            NOTE,
            "Install",
            "A server that uses Discord's Add App button can play, but its cards may go stale or unpinned. "
            f"At {page}/installation, give Guild Install the scope bot, with {needed}.",
        )
    else:
        yield Finding(OK, "Install", "Servers can add the bot.")


async def _servers(bot: commands.Bot) -> Finding:
    guilds = [guild async for guild in bot.fetch_guilds(limit=None, with_counts=False)]
    invite = f"To invite it, open {invite_url(bot.application_id)}"
    return Finding(OK if guilds else NOTE, "Servers", f"The bot is in {len(guilds) or 'none yet'}. {invite}")


async def _commands(bot: commands.Bot, test_guild_id: int | None) -> Finding:
    await cogs.add_to(bot)
    ours, where = sync.wanted(bot.tree, test_guild_id), sync.where(test_guild_id)
    try:
        theirs = await sync.listed(bot, test_guild_id)
    except (discord.Forbidden, discord.NotFound):
        if not test_guild_id:
            raise
        text = "The bot isn't in the server that DISCORD_GUILD_ID names: correct the id, or invite the bot there."
        return Finding(FIX, "Commands", text)
    if not theirs:
        return Finding(NOTE, "Commands", f"None are registered {where} yet: starting the bot does that.")
    if differing := sync.differences(ours, theirs):
        names = ", ".join(f"/{name}" for name in differing)
        return Finding(FIX, "Commands", f"Discord's list {where} differs from ours in {names}: start the bot again.")
    if test_guild_id and await sync.listed(bot, None):
        return Finding(NOTE, "Commands", sync.LISTED_TWICE)
    return Finding(OK, "Commands", f"All {len(ours)} are registered {where}.")
