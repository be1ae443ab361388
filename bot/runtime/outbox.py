"""The one sender of what a game is owed: receipts that were lost, notices, and reminders.

What is owed is in the database, so a crash loses nothing. Each message is noted there as soon as it is sent.
"""

import asyncio
import hashlib
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from itertools import islice

import discord
from discord.ext import tasks

from bot.runtime.admission import InFlight
from bot.runtime.delivery import UNREACHABLE, Render, is_final
from bot.runtime.live import LiveCards
from bot.runtime.posting import Poster
from bot.ui import Card, plain
from bot.ui.plain import Plain
from engine.play.notices import _sending as sending
from engine.play.notices._planning import Edit, Notice, Post
from engine.play.notices._sending import LateReceipt
from engine.play.receipt import Receipt
from engine.play.runner import Runner
from engine.records.events import Event
from engine.records.subjects import Posted

# Seconds between searches: after a failure, and otherwise. A commit whose answer was lost can land after a search.
_RETRY_SECONDS, _QUIET_SECONDS = 3, 60
_BATCH = 1_000
_REMEMBERED = 2_000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wording:
    """How the features word what is sent."""

    late_receipt: Callable[[Receipt[Event]], Card]
    notice: Callable[[Notice], Plain]
    render: Render


@dataclass
class _Game:
    """While a game is being worked on: whether to look at it again, and the users who have just nudged in it."""

    due: bool = True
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
        self.workers: dict[str, tuple[_Game, asyncio.Task[None]]] = {}
        # The interactions whose receipts arrived. They are stored in batches, to spare each answer a second commit.
        self._sent: set[int] = set()
        # What each recent notice says, so that one that is still right isn't edited.
        self._shown: OrderedDict[int, Plain] = OrderedDict()
        self._seconds_until_search = 0
        self._failing: set[str] = set()
        self._closed = False

    def answered(self, interaction_id: int, *, sent: bool) -> None:
        if sent:
            self._sent.add(interaction_id)
        else:
            self._seconds_until_search = 0

    def wake(self, game_id: str, user_id: int = 0) -> None:
        """`user_id` is whoever has just acted there."""
        if self._closed:
            return
        if game_id not in self.workers:
            game = _Game()
            self.workers[game_id] = game, asyncio.create_task(self._work(game_id, game))
        game = self.workers[game_id][0]
        game.due = True
        game.nudgers.add(user_id)

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        self._seconds_until_search -= 1
        if self._seconds_until_search < 0:
            self._seconds_until_search = _QUIET_SECONDS
            await self._attempt("looked for", self.search())
        await self._attempt("marked as sent", self.flush())

    async def search(self) -> None:
        """Find the games that are owed something, after a restart, a failure, or the passing of a day."""
        self._poster.tidy()
        for game_id in await sending.games_owed(self._runner, self._serves, discord.utils.utcnow()):
            self.wake(game_id)

    async def flush(self) -> None:
        while batch := list(islice(self._sent, _BATCH)):
            await sending.mark_sent(self._runner, batch)
            self._sent.difference_update(batch)
            if len(batch) < _BATCH:
                break

    def close(self) -> list[asyncio.Task[None]]:
        """Start no more work, and return what is running. The next start catches up."""
        self._closed = True
        return [task for _, task in self.workers.values()]

    def _search_soon(self) -> None:
        self._seconds_until_search = min(self._seconds_until_search, _RETRY_SECONDS)

    async def _attempt(self, doing: str, step: Awaitable[None]) -> None:
        """An outage gets one line in the log, however long it lasts."""
        try:
            await step
        except Exception as error:
            if doing not in self._failing:
                log.warning("Receipts and notices can't be %s just now, and will be tried again: %r", doing, error)
            self._failing.add(doing)
            self._search_soon()
        else:
            self._failing.discard(doing)

    async def _work(self, game_id: str, game: _Game) -> None:
        """Each game has a task of its own, so a channel that fails or is slow holds up no other game."""
        try:
            while game.due:
                game.due = False
                await self._attempt("sent", self._send_what_is_owed(game_id, game))
        finally:
            del self.workers[game_id]

    async def _send_what_is_owed(self, game_id: str, game: _Game) -> None:
        # A notice links to a card that may have been posted a moment ago.
        await self._live.flush_for(game_id)
        now, answering = discord.utils.utcnow(), set(self._in_flight.ids)
        answered, nudgers = set(self._sent), set(game.nudgers)
        owed = await sending.owed(self._runner, game_id, now, answering=answering, answered=answered, nudgers=nudgers)
        if owed is None or not self._serves(owed.guild_id):
            return
        for late in owed.receipts:
            # An interaction may have arrived since the look began, and be about to get its answer.
            if late.interaction_id not in self._in_flight.ids and late.interaction_id not in self._sent:
                await self._post_late(game_id, late)
        if owed.plan is None or owed.is_waiting_for(self._in_flight.ids):
            self._search_soon()
            return
        # Edits go first: after a crash in between, a message that a new one replaces would otherwise go on asking.
        for edit in owed.plan.edits:
            await self._edit(edit)
        for post in owed.plan.posts:
            await self._post(game_id, post)
        await sending.store(self._runner, game_id, owed.plan.silent, owed.plan.ended, owed.told)
        game.nudgers -= nudgers
        game.due |= owed.more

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

    async def _edit(self, edit: Edit) -> None:
        message = self._wording.notice(edit.notice)
        if self._shown.get(edit.message_id) == message:
            return
        try:
            await self._poster.edit(edit.channel_id, edit.message_id, plain.arguments(message))
        except discord.HTTPException as error:
            # It was deleted, or the bot may not edit there. Its wait is still on the board.
            if not is_final(error):
                raise
        self._remember(edit.message_id, message)

    async def _post(self, game_id: str, post: Post) -> None:
        message, rows = self._wording.notice(post.notice), post.rows
        keys = [(row.key, row.action_id, row.to_remind, row.nudged_at) for row in rows]
        nonce = hashlib.sha256(repr((game_id, keys)).encode()).hexdigest()[:25]
        for channel_id in dict.fromkeys(filter(None, (post.channel_id, post.fallback_id))):
            try:
                message_id = await self._poster.send(
                    channel_id, plain.arguments(message) | {"suppress_embeds": True}, nonce
                )
            except discord.HTTPException as error:
                if not is_final(error):
                    raise
                log.info("A notice can't be posted in channel %s: %s", channel_id, error)
            else:
                self._remember(message_id, message)
                rows = [replace(row, channel_id=channel_id, message_id=message_id) for row in rows]
                break
        await sending.store(self._runner, game_id, rows)

    def _remember(self, message_id: int, message: Plain) -> None:
        self._shown[message_id] = message
        if len(self._shown) > _REMEMBERED:
            self._shown.popitem(last=False)
