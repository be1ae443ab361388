"""Getting a reply to Discord: in time, to the right eyes, and by another way if the first fails."""

import asyncio
import logging
from dataclasses import replace

import aiohttp
import discord

from bot.ui import Card, Form, Place, Reply, here, note, rendering

# Discord allows 3 seconds, of which the network takes some at each end.
DEFER_AFTER = 1.7
ALREADY_ACKNOWLEDGED = 40060
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_DONE = note("✓ Done.")
_TOO_LATE = note("⏳ That took too long for Discord to open a form. Nothing changed: please try again.")
log = logging.getLogger(__name__)


def _already_acknowledged(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == ALREADY_ACKNOWLEDGED


class Delivery:
    """Starts the clock. The reply is the first response unless the work runs late."""

    def __init__(self, interaction: discord.Interaction[discord.Client], home: str) -> None:
        self._interaction, self._home = interaction, home
        self._acknowledged = self._thinking = self._deferral_in_doubt = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._run_late)

    def _run_late(self) -> None:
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

    async def _stop_the_clock(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def withdraw(self) -> None:
        """Leave the answer to someone else, but don't leave the user watching "thinking"."""
        await self._stop_the_clock()
        if self._thinking:
            await self.send(_DONE)

    async def send(self, reply: Reply) -> bool:
        """Whether all that is public in `reply` got through."""
        await self._stop_the_clock()
        if isinstance(reply, Form):
            return await self._open(reply)
        arrived = True
        for card in self._in_order([reply] if isinstance(reply, Card) else list(reply)):
            try:
                await self._send_despite_doubt(card)
            except UNREACHABLE as error:
                log.warning("The answer to interaction %s failed: %s", self._interaction.id, error)
                if not card.private and card.place is not Place.REFRESH:
                    arrived &= await self._send_another_way(card, error)
        return arrived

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
            await self._interaction.response.send_modal(
                rendering.modal(form, self._home, rendering.echoed(self._interaction.message))
            )
        except UNREACHABLE as error:
            if self._deferral_arrived_after_all(error):
                return await self.send(_TOO_LATE)
            log.warning("The form for interaction %s failed: %s", self._interaction.id, error)
        return True

    @property
    def _at_home(self) -> bool:
        source = self._interaction.message
        return source is not None and not source.flags.ephemeral

    def _in_order(self, cards: list[Card]) -> list[Card]:
        if not (self._home and any(card.place is Place.HOME for card in cards)):
            return cards
        if self._at_home:
            # There is no private panel to bring up to date, and the card itself answers the press.
            cards = [card for card in cards if not (card.private and card.place is Place.HERE)]
            return sorted(cards, key=lambda card: card.place is not Place.HOME)
        return cards if cards[0].place is not Place.HOME else [here(_DONE), *cards]

    async def _send(self, card: Card) -> None:
        source = self._interaction.message
        if (card.place is Place.HERE and source and source.flags.ephemeral == card.private) or (
            card.place is Place.HOME and self._at_home
        ):
            await self._edit_source(card)
        elif card.place in (Place.HOME, Place.REFRESH) and self._home:
            await self._edit_home(card)
        elif card.place is not Place.REFRESH:
            await self._post(card)

    async def _edit_source(self, card: Card) -> None:
        edit = (
            self._interaction.edit_original_response if self._acknowledged else self._interaction.response.edit_message
        )
        self._acknowledged = True
        await edit(**rendering.message(card, self._home, editing=True))

    async def _edit_home(self, card: Card) -> None:
        try:
            await self._channel.get_partial_message(int(self._home)).edit(**rendering.message(card, editing=True))
        except (discord.Forbidden, discord.NotFound):
            # The card was deleted, or the bot can't see the channel. An interaction can post there all the same.
            if card.place is Place.HOME:
                await self._post(card)

    async def _post(self, card: Card) -> None:
        interaction = self._interaction
        if not self._acknowledged:
            self._acknowledged = True
            await interaction.response.send_message(ephemeral=card.private, **rendering.message(card, self._home))
            return
        if self._thinking:
            # Until the private "thinking" message is filled in, a follow-up would become it, and be private too.
            await interaction.edit_original_response(
                **rendering.message(card if card.private else _DONE, self._home, editing=True)
            )
            self._thinking = False
            if card.private:
                return
        await interaction.followup.send(ephemeral=card.private, **rendering.message(card, self._home))

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self._interaction.client.get_partial_messageable(self._interaction.channel_id or 0)

    async def _send_another_way(self, card: Card, error: Exception) -> bool:
        # discord.py retries after a 500, and is then told "already acknowledged" if the first try did arrive.
        if _already_acknowledged(error) and await self._arrived():
            return True
        try:
            await self._channel.send(**rendering.message(replace(card, place=Place.NEW)))
        except UNREACHABLE as second:
            log.warning("Interaction %s could not be announced in its channel either: %s", self._interaction.id, second)
            return False
        return True

    async def _arrived(self) -> bool:
        try:
            flags = (await self._interaction.original_response()).flags
        except UNREACHABLE:
            return False
        return not (flags.ephemeral or flags.loading)
