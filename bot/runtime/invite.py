"""What the bot asks of a server, and the link that grants it."""

from typing import Any

import discord

# Answers need none of these. They are for posting, updating and pinning cards without an interaction to answer.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)


def invite_url(application_id: int | None) -> str:
    return discord.utils.oauth_url(application_id or 0, permissions=PERMISSIONS)


def lacking(granted: discord.Permissions) -> list[str]:
    """As Discord's settings name them."""
    names = (name for name, needed in PERMISSIONS if needed and not (granted.administrator or getattr(granted, name)))
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title().replace(" In ", " in ")
        for name in names
    ]


def missing_access(interaction: discord.Interaction[Any]) -> str | None:
    """A line of Markdown for a server where the bot lacks its place or a permission."""
    if interaction.guild_id is None:
        return None
    link = f"[this invite link]({invite_url(interaction.application_id)})"
    if not interaction.client.is_in(interaction.guild_id):
        return (
            "⚠️ Twistkeeper isn't a member of this server, so it can't keep cards up to date or pin them. "
            f"Someone with Manage Server can add it with {link}."
        )
    if names := lacking(interaction.app_permissions):
        return (
            f"⚠️ To keep cards up to date and pin them here, Twistkeeper needs **{', '.join(names)}**. "
            f"Someone with Manage Server can grant that with {link}, or in this channel's permissions."
        )
    return None
