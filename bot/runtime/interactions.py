"""Reads the caller, the options and a form's answers from a Discord interaction."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

import discord

from bot.runtime.client import Client
from bot.ui import Answers, CustomId
from engine.play.caller import Caller, Person
from engine.play.uploads import Upload
from engine.rules.refusals import BadInput

Interaction = discord.Interaction[Client]


def caller(interaction: Interaction) -> Caller:
    channel = interaction.channel
    # Installed for a user, the bot can be called in a server that it hasn't joined. No game can be there.
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Caller(
        Person(interaction.user.id, interaction.user.display_name),
        guild_id=None if guest else interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        at=interaction.created_at,
        # An ordinary channel's parent is its category, which is no game's.
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        interaction_id=interaction.id,
        ask_first=True,
        in_private_thread=in_private_thread(interaction),
        may_post=guest or _may_post(interaction),
    )


def in_private_thread(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def _may_post(interaction: Interaction) -> bool:
    granted = interaction.permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = granted.send_messages_in_threads if in_thread else granted.send_messages
    return interaction.guild_id is None or granted.administrator or may_send


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise BadInput("{} is a bot. Choose a person.", user.display_name)
    return Person(user.id, user.display_name)


def upload(file: discord.Attachment) -> Upload:
    async def download() -> bytes:
        try:
            return await file.read()
        except discord.HTTPException:
            raise BadInput("Discord wouldn't hand over that file. Attach it again.") from None

    return Upload(file.size, download)


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data or {})


def chosen(interaction: Interaction) -> list[str]:
    """What was picked from a menu."""
    return list(_data(interaction).get("values", ()))


def read_custom_id(interaction: Interaction) -> CustomId | None:
    found = CustomId.read(_data(interaction).get("custom_id", ""))
    return found and replace(found, who=found.who or next(iter(chosen(interaction)), ""))


def is_menu(interaction: Interaction) -> bool:
    return "values" in _data(interaction)


def custom_ids(message: discord.Message | None) -> list[CustomId]:
    """The ids of a message's buttons and menus. They tell what the message is about."""
    found = _fields(
        [cast("dict[str, Any]", component.to_dict()) for component in message.components] if message else []
    )
    return list(filter(None, (CustomId.read(component.get("custom_id", "")) for component in found)))


def _fields(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for item in components:
        yield item
        yield from _fields([item["component"]] if "component" in item else item.get("components", []))


def answers(interaction: Interaction) -> Answers:
    texts, choices = {}, {}
    for field in _fields(_data(interaction).get("components", [])):
        if field.get("type") == discord.ComponentType.radio_group.value:
            choices[field["custom_id"]] = [field["value"]] if field.get("value") else []
        elif "values" in field:
            choices[field["custom_id"]] = field["values"] or []
        elif field.get("type") == discord.ComponentType.text_input.value:
            # An empty field is kept, since emptying it may be the very change that was meant.
            texts[field["custom_id"]] = field.get("value") or ""
    return Answers(texts, choices)
