"""Registering the slash commands, whenever Discord's own list differs from ours."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.runtime.client import Client
from engine.play.games import upkeep

Payload = Mapping[str, Any]
# What we set on a command, an option or a choice. Discord adds ids and versions, and leaves out what is off or empty.
_COMPARED = (
    *("name", "description", "type", "value", "required", "autocomplete", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
)
_USER_INSTALL, _PRIVATE_CHANNEL = 1, 2
LISTED_TWICE = (
    "This application also has global commands, which stay, so the test server lists each command twice. "
    "Unset DISCORD_GUILD_ID, or test with an application of its own."
)
log = logging.getLogger(__name__)


async def sync_commands(client: Client, test_guild_id: int | None, *, register: bool) -> dict[str, int]:
    """Register the commands if told to and if they differ. Returns Discord's id for each top-level command."""
    theirs = await listed(client, test_guild_id)
    if register:
        ours = wanted(client.tree, test_guild_id)
        if differences(ours, theirs):
            theirs = await _overwrite(client, test_guild_id, ours)
            log.info("Registered %d commands %s", len(ours), where(test_guild_id))
        await _leave_last_test_server(client, test_guild_id)
        # They may be those of a running bot with the same token, so they aren't ours to remove.
        if test_guild_id and await listed(client, None):
            log.warning(LISTED_TWICE)
    return {command["name"]: int(command["id"]) for command in theirs}


def where(guild_id: int | None) -> str:
    return f"in server {guild_id}" if guild_id else "globally"


def user_install_is_off(application: discord.AppInfo | None) -> bool:
    return bool(application and application.guild_integration_config and not application.user_integration_config)


def wanted(tree: app_commands.CommandTree[Any], guild_id: int | None) -> list[Payload]:
    """Our commands, as they should be registered globally or in this server."""
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    for command in commands:
        if guild_id:
            # Where a command can be installed and used is a matter for global commands only.
            del command["contexts"], command["integration_types"]
        elif user_install_is_off(tree.client.application):
            for key, refused in (("integration_types", _USER_INSTALL), ("contexts", _PRIVATE_CHANNEL)):
                command[key] = [kind for kind in command[key] if kind != refused]
    return list(commands)


async def listed(client: discord.Client, guild_id: int | None) -> Sequence[Payload]:
    """The commands that Discord has for us, globally or in this server."""
    http, application_id = client.http, client.application_id or 0
    return await (
        http.get_guild_commands(application_id, guild_id) if guild_id else http.get_global_commands(application_id)
    )


def differences(ours: Sequence[Payload], theirs: Sequence[Payload]) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or has to spare."""
    spare = {command["name"]: command for command in theirs}
    differing = []
    for command in ours:
        other = spare.pop(command["name"], {})
        places = [key for key in ("contexts", "integration_types") if key in command]
        same_places = all(set(command[key]) == set(other.get(key) or ()) for key in places)
        if not same_places or _essentials(command) != _essentials(other):
            differing.append(command["name"])
    return [*differing, *spare]


def _essentials(node: Payload) -> dict[str, Any]:
    """The parts of a command, an option or a choice that are compared."""
    own = {key: str(node[key]) for key in _COMPARED if node.get(key) or type(node.get(key)) is int}
    return own | {key: [_essentials(inner) for inner in node.get(key) or ()] for key in ("options", "choices")}


async def _overwrite(client: discord.Client, guild_id: int | None, commands: list[Any]) -> Sequence[Payload]:
    http, application_id = client.http, client.application_id or 0
    if guild_id:
        return await http.bulk_upsert_guild_commands(application_id, guild_id, commands)
    return await http.bulk_upsert_global_commands(application_id, commands)


async def _leave_last_test_server(client: Client, test_guild_id: int | None) -> None:
    key = f"commands of {client.application_id}"
    place = str(test_guild_id or "global")
    # The first release kept a hash after the place.
    last_place = (await upkeep.recall(client.runner, key) or "global").split()[0]
    if last_place == place:
        return
    if last_place != "global":
        try:
            await _overwrite(client, int(last_place), [])
            log.info("Removed the commands from the old test server %s", last_place)
        except (discord.Forbidden, discord.NotFound):
            log.info("The bot has left the old test server %s, so its commands there are gone already", last_place)
    await upkeep.remember(client.runner, key, place)
