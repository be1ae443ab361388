"""Announces changes whose receipts were lost, to a failed answer or to a crash between commit and answer."""

import logging
from collections.abc import Awaitable, Callable
from itertools import islice
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from bot import rendering
from bot.cards import receipts
from bot.delivery import UNREACHABLE
from engine.play import upkeep

if TYPE_CHECKING:
    from bot.client import Twistkeeper

# Rounds between searches: after a failure, and otherwise. A commit whose answer was lost can land after a search.
_RETRY_ROUNDS, _QUIET_ROUNDS = 3, 60
_BATCH = 1_000
log = logging.getLogger(__name__)


class Herald:
    """Every public action is logged as owed. Answers are ticked off in batches, to spare each a second commit."""

    def __init__(self, bot: "Twistkeeper") -> None:
        self._bot = bot
        self._told: set[int] = set()
        self._rounds_until_search = 0
        self._failing: set[str] = set()

    def settle(self, interaction_id: int, *, told: bool) -> None:
        if told:
            self._told.add(interaction_id)
        else:
            self._rounds_until_search = 0

    @tasks.loop(seconds=1)
    async def rounds(self) -> None:
        self._rounds_until_search -= 1
        if self._rounds_until_search < 0:
            self._rounds_until_search = _QUIET_ROUNDS
            if not await self._attempt("announced", self._announce):
                self._rounds_until_search = min(self._rounds_until_search, _RETRY_ROUNDS)
        await self._attempt("ticked off", self.tick_off)

    async def _attempt(self, doing: str, chore: Callable[[], Awaitable[None]]) -> bool:
        """An outage gets one line in the log, however long it lasts."""
        try:
            await chore()
        except Exception as error:
            if doing not in self._failing:
                log.warning("Receipts can't be %s just now, and will be tried again: %r", doing, error)
            self._failing.add(doing)
            return False
        self._failing.discard(doing)
        return True

    async def tick_off(self) -> None:
        while batch := list(islice(self._told, _BATCH)):
            await upkeep.mark_sent(self._bot.runner, batch)
            self._told.difference_update(batch)
            if len(batch) < _BATCH:
                break

    async def _announce(self) -> None:
        """A channel that fails keeps its receipts in order for the next try, and holds up no other."""
        failed: dict[int, Exception] = {}
        for owed in await upkeep.owed(self._bot.runner, self._bot.serves):
            asked = owed.interaction_id
            if asked in self._told or asked in self._bot.door.inside or owed.channel_id in failed:
                continue
            try:
                await self._post(owed)
            except UNREACHABLE as error:
                if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
                    failed[owed.channel_id] = error
                    continue
                log.warning(
                    "A late receipt can't be posted in channel %s, and is only in /log: %s", owed.channel_id, error
                )
            except Exception:
                log.exception("The late receipt for interaction %s can't be made, and is only in /log", asked)
            self._told.add(asked)
        if failed:
            raise next(iter(failed.values()))

    async def _post(self, owed: upkeep.Owed) -> None:
        if not owed.receipt.undone:
            # Discord drops a repeated nonce for a few minutes, so a crash just after this doesn't post it twice.
            await self._bot.get_partial_messageable(owed.channel_id).send(
                nonce=owed.interaction_id, **rendering.message(receipts.late(owed.receipt))
            )
