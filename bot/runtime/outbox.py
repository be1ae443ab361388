"""Announces changes whose receipts were lost, to a failed answer or to a crash between commit and answer."""

import logging
from collections.abc import Awaitable, Callable
from itertools import islice

import discord
from discord.ext import tasks

from bot.runtime.admission import InFlight
from bot.runtime.delivery import UNREACHABLE
from engine.play.games import upkeep
from engine.play.runner import Runner

# Seconds between searches: after a failure, and otherwise. A commit whose answer was lost can land after a search.
_RETRY_SECONDS, _QUIET_SECONDS = 3, 60
_BATCH = 1_000
log = logging.getLogger(__name__)


class Outbox:
    """Every public action is logged as owed. Answers are marked as sent in batches, to spare each a second commit."""

    def __init__(
        self,
        runner: Runner,
        in_flight: InFlight,
        serves: Callable[[int], bool],
        post: Callable[[upkeep.Owed], Awaitable[None]],
    ) -> None:
        self._runner, self._in_flight, self._serves, self._post = runner, in_flight, serves, post
        self._sent: set[int] = set()
        self._seconds_until_search = 0
        self._failing: set[str] = set()

    def answered(self, interaction_id: int, *, sent: bool) -> None:
        if sent:
            self._sent.add(interaction_id)
        else:
            self._seconds_until_search = 0

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        self._seconds_until_search -= 1
        if self._seconds_until_search < 0:
            self._seconds_until_search = _QUIET_SECONDS
            if not await self._attempt("announced", self._announce):
                self._seconds_until_search = min(self._seconds_until_search, _RETRY_SECONDS)
        await self._attempt("marked as sent", self.flush)

    async def _attempt(self, doing: str, step: Callable[[], Awaitable[None]]) -> bool:
        """An outage gets one line in the log, however long it lasts."""
        try:
            await step()
        except Exception as error:
            if doing not in self._failing:
                log.warning("Receipts can't be %s just now, and will be tried again: %r", doing, error)
            self._failing.add(doing)
            return False
        self._failing.discard(doing)
        return True

    async def flush(self) -> None:
        while batch := list(islice(self._sent, _BATCH)):
            await upkeep.mark_sent(self._runner, batch)
            self._sent.difference_update(batch)
            if len(batch) < _BATCH:
                break

    async def _announce(self) -> None:
        """A channel that fails keeps its receipts in order for the next try, and holds up no other."""
        failed: dict[int, Exception] = {}
        for owed in await upkeep.owed(self._runner, self._serves):
            asked = owed.interaction_id
            if asked in self._in_flight.ids:
                # It may be a second delivery, which ends in a refusal and reports nothing.
                self._seconds_until_search = min(self._seconds_until_search, _RETRY_SECONDS)
            if asked in self._sent or asked in self._in_flight.ids or owed.channel_id in failed:
                continue
            try:
                if not owed.receipt.undone:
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
            self._sent.add(asked)
        if failed:
            raise next(iter(failed.values()))
