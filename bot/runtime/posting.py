"""Posting and editing a message that answers no interaction, also where the bot lacks the right to do so itself."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord

from bot.runtime.delivery import TOKEN_LIFE, is_final


@dataclass(frozen=True)
class _Borrowed:
    """A way to send or edit that an interaction lent, and when it lapses by `time.monotonic`."""

    call: Callable[..., Awaitable[Any]]
    until: float


class Poster:
    """It tries the channel first, and then the last interaction from there, whose token needs no permission."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._follow_ups: dict[int, _Borrowed] = {}
        self._edits: dict[int, _Borrowed] = {}
        # The channels in which, by their last interaction, the bot may not post.
        self._closed: set[int] = set()

    def heard_from(self, interaction: discord.Interaction[Any], *, may_post: bool) -> None:
        channel_id = interaction.channel_id or 0
        # A form can't be followed by a message.
        if interaction.response.type not in (None, discord.InteractionResponseType.modal):
            self._follow_ups[channel_id] = _Borrowed(interaction.followup.send, time.monotonic() + TOKEN_LIFE)
        (self._closed.discard if may_post else self._closed.add)(channel_id)

    async def send(self, channel_id: int, arguments: dict[str, Any], nonce: int | str | None = None) -> int:
        """Returns the message's id. Discord drops a repeated `nonce` for a few minutes, which covers a crash."""
        borrowed = self._follow_ups.get(channel_id)
        if not (borrowed and channel_id in self._closed):
            try:
                return (await self._client.get_partial_messageable(channel_id).send(nonce=nonce, **arguments)).id  # type: ignore[arg-type]
            except discord.HTTPException as error:
                if not (borrowed and is_final(error)):
                    raise
        message: discord.WebhookMessage = await borrowed.call(wait=True, **arguments)
        self._edits[message.id] = _Borrowed(message.edit, borrowed.until)
        return message.id

    async def edit(self, channel_id: int, message_id: int, arguments: dict[str, Any]) -> None:
        if borrowed := self._edits.get(message_id):
            await borrowed.call(**arguments)
        else:
            await self._client.get_partial_messageable(channel_id).get_partial_message(message_id).edit(**arguments)

    def tidy(self) -> None:
        now = time.monotonic()
        self._follow_ups = {key: one for key, one in self._follow_ups.items() if one.until > now}
        self._edits = {key: one for key, one in self._edits.items() if one.until > now}
        self._closed &= self._follow_ups.keys()
