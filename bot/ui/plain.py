"""A plain message. A phone's notification shows only a message's `content`, which a card doesn't have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.ui.cards import Button

MOST_CHARACTERS = 2_000


@dataclass(frozen=True)
class Plain:
    """Of the mentions in `content`, only those of the users in `pings` notify anyone."""

    content: str
    pings: Sequence[int] = ()
    buttons: Sequence[Button] = ()


def arguments(message: Plain) -> dict[str, Any]:
    """For sending it, and for editing too: an edit takes away any mention that it doesn't allow again."""
    view = ui.View(timeout=None)
    for button in message.buttons:
        view.add_item(ui.Button(label=button.label, custom_id=str(button.custom_id)))
    view.stop()
    allowed = discord.AllowedMentions(users=[discord.Object(user_id) for user_id in message.pings])
    return {"content": message.content, "view": view, "allowed_mentions": allowed}
