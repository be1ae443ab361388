"""Posting and editing a message that answers no interaction.

Where the bot may not post, it uses the token of the channel's last interaction, which needs no permission.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord

from bot.runtime.delivery import TOKEN_LIFE, can_follow_up, is_final
from bot.runtime.recent import Recent

_REMEMBERED = 10_000


@dataclass(frozen=True)
class _LastInteraction:
    follow_up: discord.Webhook
    # Whether its permissions said that the bot may post there by itself.
    may_post: bool


class Poster:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._by_channel = Recent[int, _LastInteraction](_REMEMBERED, TOKEN_LIFE)
        # For each message that was sent with a token, the way to edit it with that token.
        self._token_edits = Recent[int, Callable[..., Awaitable[object]]](_REMEMBERED, TOKEN_LIFE)

    def heard_from(self, interaction: discord.Interaction[Any], *, may_post: bool) -> None:
        if can_follow_up(interaction):
            self._by_channel.put(interaction.channel_id or 0, _LastInteraction(interaction.followup, may_post))

    async def send(self, channel_id: int, arguments: dict[str, Any], nonce: int | str) -> int:
        """Returns the message's id. Discord drops a repeated `nonce` for a few minutes, which covers a restart."""
        last = self._by_channel.get(channel_id)
        if last is None:
            return await self._send_in_channel(channel_id, arguments, nonce)
        if last.may_post:
            try:
                return await self._send_in_channel(channel_id, arguments, nonce)
            except discord.Forbidden:
                # Permissions don't show that the bot is outside a private thread.
                pass
        message: discord.WebhookMessage = await last.follow_up.send(wait=True, **arguments)
        self._token_edits.put(message.id, message.edit)
        return message.id

    async def _send_in_channel(self, channel_id: int, arguments: dict[str, Any], nonce: int | str) -> int:
        message = await self._client.get_partial_messageable(channel_id).send(nonce=nonce, **arguments)
        return message.id

    async def edit_with_token(self, message_id: int, arguments: dict[str, Any]) -> bool:
        """False if the message wasn't sent with a token, or if that has lapsed."""
        edit = self._token_edits.get(message_id)
        if edit is None:
            return False
        try:
            await edit(**arguments)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            return False
        return True

    def message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        """For the bot to edit or pin by its own right."""
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
