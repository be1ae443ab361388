"""Registering the slash commands: only when they changed, and never both globally and in a server."""

import hashlib
import json
import logging

import discord

from bot.runtime.client import Client
from engine.play import upkeep

log = logging.getLogger(__name__)


async def sync_commands(bot: Client, test_guild_id: int | None) -> None:
    tree, application_id = bot.tree, bot.application_id or 0
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    place = str(test_guild_id or "global")
    wanted = f"{place} {hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()}"
    key = f"commands of {application_id}"
    last = await upkeep.recall(bot.runner, key)
    if last == wanted:
        return
    # With no record, an earlier database may have left global commands behind.
    last_place = last.split()[0] if last else "global"
    if test_guild_id:
        # Where a command can be installed and used is a matter for global commands only.
        local = [
            {name: value for name, value in command.items() if name not in ("contexts", "integration_types")}
            for command in commands
        ]
        await bot.http.bulk_upsert_guild_commands(application_id, test_guild_id, local)
    else:
        await tree.sync()
    if last_place != place:
        await _clear(bot, application_id, last_place)
    await upkeep.remember(bot.runner, key, wanted)
    log.info("Registered %d commands (%s)", len(commands), f"in server {place}" if test_guild_id else "globally")


async def _clear(bot: Client, application_id: int, place: str) -> None:
    if place == "global":
        await bot.http.bulk_upsert_global_commands(application_id, [])
        return
    try:
        await bot.http.bulk_upsert_guild_commands(application_id, int(place), [])
    except (discord.Forbidden, discord.NotFound):
        log.info("The bot has left the old test server %s, so its commands there are gone already", place)
