"""The Discord permissions that the bot needs, and the invite link that asks a server for them."""

from collections.abc import Iterable
from typing import Any

import discord

# Each permission as discord.py names it, and as Discord's settings show it. Answering an interaction needs none of
# them. They are for what the bot does by itself: posting, editing and pinning messages.
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    # Discord refuses a pin unless the bot has both of these.
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}


def invite_url(application_id: int | None) -> str:
    needed = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id or 0, permissions=needed)


def lacking(granted: discord.Permissions, needed: Iterable[str] = PERMISSIONS) -> list[str]:
    """The `needed` permissions that `granted` leaves out, under the names that Discord shows."""
    if granted.administrator:
        return []
    return [PERMISSIONS[flag] for flag in needed if not getattr(granted, flag)]


def may_post(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot could post in this interaction's channel by itself."""
    sending = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    is_member = interaction.client.is_in(interaction.guild_id or 0)
    return is_member and not lacking(interaction.app_permissions, ("view_channel", sending))


def cannot_edit(interaction: discord.Interaction[Any]) -> str:
    """Why the bot's own edits fail in a channel that it can't see, and the remedy."""
    if not interaction.client.is_in(interaction.guild_id or 0):
        return missing_access(interaction) or ""
    return f"⚠️ To keep cards up to date in <#{interaction.channel_id}>, Twistkeeper needs **View Channel** there."


def missing_access(interaction: discord.Interaction[Any]) -> str | None:
    """A warning in Markdown if the bot isn't in this server or lacks a permission in this channel, or else None."""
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
