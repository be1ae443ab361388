"""Sending a reply to Discord within its deadline, and in the channel if the interaction's own response fails."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord

from bot.runtime import files
from bot.ui import Card, Form, Place, Reply, here, note, rendering

# Discord allows 3 seconds, of which the network takes some at each end.
DEFER_AFTER = 1.7
# Seconds for which an interaction's token is used. Discord allows 15 minutes.
TOKEN_LIFE = 14 * 60
ALREADY_ACKNOWLEDGED = 40060
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_DONE = note("✓ Done.")
_TOO_LATE = note("⏳ That took too long for Discord to open a form. Nothing changed: please try again.")
Render = Callable[..., dict[str, Any]]
_FAILED = note("⚠️ Discord wouldn't take the answer. If something changed, it is in `/log`.")
log = logging.getLogger(__name__)


def cards_of(reply: Card | Sequence[Card]) -> list[Card]:
    return [reply] if isinstance(reply, Card) else list(reply)


def is_final(error: discord.HTTPException) -> bool:
    """Whether trying the same request again would be no use."""
    return error.status < 500 and error.status != 429


def can_follow_up(interaction: discord.Interaction[Any]) -> bool:
    """A message can follow any answer but a form."""
    return interaction.response.type not in (None, discord.InteractionResponseType.modal)


def _already_acknowledged(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == ALREADY_ACKNOWLEDGED


@dataclass(frozen=True)
class Sent:
    """`began` is when it was sent, by `time.monotonic`. `edit` works for as long as the interaction's token does."""

    card: Card
    message_id: int
    began: float
    edit: Callable[..., Awaitable[object]]


class Delivery:
    """Sends one interaction's reply. If the reply isn't ready in time, it defers first."""

    def __init__(self, interaction: discord.Interaction[Any], render: Render) -> None:
        self._interaction, self._render = interaction, render
        self.sent: list[Sent] = []
        self._acknowledged = False
        # Whether Discord's "thinking" message is up, and whether it is private. It is public only ahead of a file.
        self._thinking, self._thinks_in_private = False, True
        # Whether a deferral failed in a way that may have reached Discord all the same.
        self._deferral_in_doubt = False
        # Whether the first response was a new message, after which the pressed one can't be edited.
        self._answered_anew = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Privacy is fixed by the first response, so a command defers privately. A press defers as an update.
        thinking = self._interaction.message is None
        try:
            await self._interaction.response.defer(ephemeral=thinking, thinking=thinking)
        except UNREACHABLE as error:
            if not _already_acknowledged(error):
                log.warning("Interaction %s could not be deferred: %s", self._interaction.id, error)
                self._deferral_in_doubt = True
                return
        self._deferred()

    def _deferred(self) -> None:
        self._acknowledged, self._thinking = True, self._interaction.message is None

    async def _cancel_deferral(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def withdraw(self) -> None:
        """Leave the answer to someone else, but don't leave the user watching "thinking"."""
        await self._cancel_deferral()
        if self._thinking:
            await self.send(_DONE)

    async def send(self, reply: Reply) -> bool:
        """Whether all that is public in `reply` got through."""
        await self._cancel_deferral()
        if isinstance(reply, Form):
            return await self._open(reply)
        arrived = True
        for card in files.within_limit(cards_of(reply) or [here(_DONE)], self._interaction.filesize_limit):
            try:
                await self._send_despite_doubt(card)
            except UNREACHABLE as error:
                log.warning("The answer to interaction %s failed: %s", self._interaction.id, error)
                if not card.private:
                    arrived &= await self._send_another_way(card, error)
                too_big = isinstance(error, discord.HTTPException) and error.status == 413
                if self._thinking or (card.private and too_big):
                    await self._apologise()
        return arrived

    async def _apologise(self) -> None:
        """Say that the answer failed, so that nobody is left watching "thinking"."""
        with suppress(*UNREACHABLE):
            self._acknowledged = self._thinking
            await self._send(_FAILED)

    async def _send_despite_doubt(self, card: Card) -> None:
        try:
            await self._send(card)
        except UNREACHABLE as error:
            if not self._deferral_arrived_after_all(error):
                raise
            await self._send(card)
        finally:
            self._deferral_in_doubt &= not self._acknowledged

    def _deferral_arrived_after_all(self, error: Exception) -> bool:
        """A deferral that failed on its way back still counts, and only the next response finds that out."""
        arrived = self._deferral_in_doubt and _already_acknowledged(error)
        if arrived:
            self._deferred()
        return arrived

    async def _open(self, form: Form) -> bool:
        if self._acknowledged:
            return await self.send(_TOO_LATE)
        try:
            await self._interaction.response.send_modal(rendering.modal(form))
        except UNREACHABLE as error:
            if self._deferral_arrived_after_all(error):
                return await self.send(_TOO_LATE)
            log.warning("The form for interaction %s failed: %s", self._interaction.id, error)
        return True

    async def _defer_ahead_of_upload(self, card: Card, *, replacing: bool) -> None:
        """A first response must arrive in 3 seconds, its upload included, so a file never goes in one."""
        await self._interaction.response.defer(ephemeral=card.private, thinking=not replacing)
        self._acknowledged = True
        if not replacing:
            self._thinking = self._answered_anew = True
            self._thinks_in_private = card.private

    async def _send(self, card: Card) -> None:
        source, began = self._interaction.message, time.monotonic()
        edit: Callable[..., Awaitable[object]] = self._interaction.edit_original_response
        fits = source is not None and source.flags.ephemeral == card.private
        replacing = fits and card.place is not Place.NEW and not self._answered_anew
        if (card.file or card.image) and not self._acknowledged:
            await self._defer_ahead_of_upload(card, replacing=replacing)
        if source and replacing:
            message_id = source.id
            send = edit if self._acknowledged else self._interaction.response.edit_message
            self._acknowledged = True
            await send(**self._render(card, editing=True))
        elif not self._acknowledged:
            self._acknowledged = self._answered_anew = True
            response = await self._interaction.response.send_message(ephemeral=card.private, **self._render(card))
            message_id = response.message_id or 0
        elif self._thinking and card.private == self._thinks_in_private:
            message_id = (await self._interaction.edit_original_response(**self._render(card, editing=True))).id
            self._thinking = False
        else:
            if self._thinking:
                # Until the "thinking" message is filled in, a follow-up would become it, and take its privacy.
                await edit(**self._render(_DONE, editing=True))
                self._thinking = False
            message = await self._interaction.followup.send(ephemeral=card.private, wait=True, **self._render(card))
            message_id, edit = message.id, message.edit
        self.sent.append(Sent(card, message_id, began, edit))

    @property
    def _channel(self) -> discord.PartialMessageable:
        client: discord.Client = self._interaction.client
        return client.get_partial_messageable(self._interaction.channel_id or 0)

    async def _send_another_way(self, card: Card, error: Exception) -> bool:
        # discord.py retries after a 500, and is then told "already acknowledged" if the first try did arrive.
        if _already_acknowledged(error) and await self._arrived(card):
            return True
        try:
            message = await self._channel.send(**self._render(card))
        except UNREACHABLE as second:
            log.warning("Interaction %s could not be announced in its channel either: %s", self._interaction.id, second)
            return False
        self.sent.append(Sent(card, message.id, time.monotonic(), message.edit))
        return True

    async def _arrived(self, card: Card) -> bool:
        try:
            message = await self._interaction.original_response()
        except UNREACHABLE:
            return False
        if message.flags.ephemeral or message.flags.loading:
            return False
        self.sent.append(Sent(card, message.id, time.monotonic(), message.edit))
        return True
