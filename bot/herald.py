"""Announces changes whose receipts were lost, to a failed answer or to a crash between commit and answer."""

import logging
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from bot import rendering
from bot.cards import receipts
from engine.play import upkeep

if TYPE_CHECKING:
    from bot.client import Twistkeeper

_RETRY_ROUNDS = 5
log = logging.getLogger(__name__)


class Herald:
    """Every public action is logged as owed. Answers are ticked off in batches, to spare each a second commit."""

    def __init__(self, bot: "Twistkeeper") -> None:
        self._bot = bot
        self._told: set[int] = set()
        self._rounds_until_search: int | None = 0

    def settle(self, interaction_id: int, *, told: bool) -> None:
        if told:
            self._told.add(interaction_id)
        else:
            self._rounds_until_search = 0

    @tasks.loop(seconds=1)
    async def rounds(self) -> None:
        try:
            await self.tick_off()
            if self._rounds_until_search == 0:
                self._rounds_until_search = None
                await self._announce()
            elif self._rounds_until_search:
                self._rounds_until_search -= 1
        except Exception as error:
            log.warning("Receipts that are still owed will be tried again: %r", error)
            self._rounds_until_search = _RETRY_ROUNDS

    async def tick_off(self) -> None:
        while batch := list(self._told)[:1_000]:
            await upkeep.mark_sent(self._bot.runner, batch)
            self._told.difference_update(batch)
            if len(batch) < 1_000:
                break

    async def _announce(self) -> None:
        for owed in await upkeep.owed(self._bot.runner, self._bot.serves):
            if owed.interaction_id in self._told or owed.interaction_id in self._bot.door.inside:
                continue
            try:
                if not owed.receipt.undone:
                    channel = self._bot.get_partial_messageable(owed.channel_id)
                    await channel.send(**rendering.message(receipts.late(owed.receipt)))
            except discord.HTTPException as error:
                if error.status >= 500 or error.status == 429:
                    raise
                log.warning(
                    "A late receipt can't be posted in channel %s, and is only in /log: %s", owed.channel_id, error
                )
            self._told.add(owed.interaction_id)
