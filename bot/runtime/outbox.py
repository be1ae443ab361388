"""The one sender of what a game is owed: receipts that were lost, notices, and reminders.

What is owed is in the database, so a crash loses nothing. Each message is noted there once it has been sent.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

import discord
from discord.ext import tasks

from bot.runtime.admission import InFlight
from bot.runtime.delivery import UNREACHABLE, Render, is_final
from bot.runtime.live import LiveCards
from bot.runtime.notice_messages import NoticeMessages
from bot.runtime.posting import Poster
from bot.runtime.workers import Job, Retried, Workers
from bot.ui import Card
from bot.ui.plain import Plain
from engine.play.notices import _sending as sending
from engine.play.notices._planning import Notice, Plan
from engine.play.notices._sending import LateReceipt
from engine.play.receipt import Receipt
from engine.play.runner import Runner
from engine.records.events import Event
from engine.records.subjects import Posted

# Seconds between searches: after a failure, and otherwise. A commit whose answer was lost can land after a search.
_RETRY_SECONDS, _QUIET_SECONDS = 3, 60
_BATCH = 1_000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wording:
    """The functions that word what is sent. They belong to the features, which the runtime may not import."""

    late_receipt: Callable[[Receipt[Event]], Card]
    notice: Callable[[Notice], Plain]
    render: Render


@dataclass
class _Sending(Job):
    # The users who have just nudged a card, and so need no notice of it.
    nudgers: set[int] = field(default_factory=set)


class Outbox:
    def __init__(
        self,
        runner: Runner,
        poster: Poster,
        live: LiveCards,
        in_flight: InFlight,
        serves: Callable[[int], bool],
        wording: Wording,
    ) -> None:
        self._runner, self._poster, self._live = runner, poster, live
        self._in_flight, self._serves, self._wording = in_flight, serves, wording
        self._notices = NoticeMessages(poster, live.unreachable)
        self._workers = Workers(_Sending, self._work)
        self.workers = self._workers.running
        # The interactions whose receipts arrived. They are stored in batches, to spare each answer a second commit.
        self._sent: set[int] = set()
        self._seconds_until_search = 0
        self._searching = Retried("Looking for receipts and notices that are owed", self._search_soon)
        self._sending = Retried("Sending receipts and notices", self._search_soon)
        self._marking = Retried("Marking receipts as sent", self._search_soon)

    def answered(self, interaction_id: int, *, sent: bool) -> None:
        if sent:
            self._sent.add(interaction_id)
        else:
            self._seconds_until_search = 0

    def wake(self, game_id: str, nudger_id: int = 0) -> None:
        """`nudger_id` is the user who has just nudged a card there, if one has."""
        self._workers.wake(game_id).nudgers.add(nudger_id)

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        self._seconds_until_search -= 1
        if self._seconds_until_search < 0:
            self._seconds_until_search = _QUIET_SECONDS
            with self._searching.attempt():
                await self.search()
        with self._marking.attempt():
            await self.flush()

    async def search(self) -> None:
        """Find the games that are owed something, after a restart, a failure, or the passing of a day."""
        for game_id in await sending.games_owed(self._runner, self._serves, discord.utils.utcnow()):
            self.wake(game_id)

    async def flush(self) -> None:
        while batch := list(islice(self._sent, _BATCH)):
            await sending.mark_sent(self._runner, batch)
            self._sent.difference_update(batch)
            if len(batch) < _BATCH:
                break

    def close(self) -> list[asyncio.Task[None]]:
        return self._workers.close()

    def _search_soon(self) -> None:
        self._seconds_until_search = min(self._seconds_until_search, _RETRY_SECONDS)

    def _answering(self) -> set[int]:
        """An interaction can stay in flight after its answer, for a follow-up that no notice has to wait for."""
        return self._in_flight.ids - self._sent

    async def _work(self, game_id: str, job: _Sending) -> None:
        while job.due:
            await self._in_flight.let_answers_go_first(self._live.pause)
            job.due = False
            with self._sending.attempt():
                await self._send_what_is_owed(game_id, job)

    async def _send_what_is_owed(self, game_id: str, job: _Sending) -> None:
        # A notice links to a card that may be a moment old. The flush misses that of an answer that ends meanwhile.
        answering = self._answering()
        await self._live.messages.flush_for(game_id)
        answering |= self._answering()
        answered, nudgers = set(self._sent), set(job.nudgers)
        owed = await sending.owed(
            self._runner, game_id, discord.utils.utcnow(), answering=answering, answered=answered, nudgers=nudgers
        )
        if owed is None or not self._serves(owed.guild_id):
            return
        for late in owed.receipts:
            # An interaction may have arrived since the read began, and be about to get its answer.
            if late.interaction_id not in self._in_flight.ids and late.interaction_id not in self._sent:
                await self._post_late(game_id, late)
        if owed.plan is None or owed.is_waiting_for(self._answering()):
            self._search_soon()
            return
        await self._carry_out(game_id, owed.plan, owed.told)
        job.nudgers -= nudgers
        job.due |= owed.more

    async def _carry_out(self, game_id: str, plan: Plan, told: list[int]) -> None:
        # Edits go first: after a crash in between, a message that a new one replaces would otherwise go on asking.
        for edit in plan.edits:
            await self._notices.edit(game_id, edit.channel_id, edit.message_id, self._wording.notice(edit.notice))
        await self._notices.catch_up(game_id)
        # Each post is stored before the next is sent, so a crash repeats one at most. The last shares the final commit.
        rows = plan.silent
        for post in plan.posts:
            sent = await self._notices.post(game_id, post, self._wording.notice(post.notice))
            if post is plan.posts[-1]:
                rows = [*rows, *sent.rows]
            else:
                await sending.store(self._runner, game_id, sent.rows)
        await sending.store(self._runner, game_id, rows, plan.ended, told)

    async def _post_late(self, game_id: str, late: LateReceipt) -> None:
        try:
            if not late.receipt.undone:
                card, began = self._wording.late_receipt(late.receipt), time.monotonic()
                message_id = await self._poster.send(late.channel_id, self._wording.render(card), late.interaction_id)
                if card.shows:
                    posted = Posted(message_id, late.channel_id, card.shows)
                    self._live.posted(game_id, posted, card, began, late.receipt.action.number)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            log.warning("A late receipt can't be posted in channel %s, and is only in /log: %s", late.channel_id, error)
        except UNREACHABLE:
            raise
        except Exception:
            log.exception("The late receipt for interaction %s can't be made, and is only in /log", late.interaction_id)
        self._sent.add(late.interaction_id)
