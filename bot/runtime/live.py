"""Keeps public cards true: after a commit, each card that shows a changed thing is drawn again in the background."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

import discord
from discord.ext import tasks

from bot.runtime.admission import InFlight
from bot.runtime.card_messages import CardMessages
from bot.runtime.channels import EditLimit, Unreachable
from bot.runtime.delivery import Render
from bot.runtime.posting import Poster
from bot.runtime.private import PrivateCards
from bot.runtime.warnings import Warnings
from bot.runtime.workers import Job, Retried, Workers
from bot.ui import Card
from engine.play.board import live_cards
from engine.play.runner import Runner
from engine.records.subjects import Posted

# Seconds between two redraws in one game.
PAUSE = 2.2
# Seconds between looks for games that were written to by another process, or before a crash.
_SWEEP_EVERY = 5
log = logging.getLogger(__name__)


@dataclass
class _Redraw(Job):
    """The fields are arguments of `live_cards.stale`."""

    after: int | None = None
    since: int | None = None
    recheck: set[int] = field(default_factory=set)


class LiveCards:
    def __init__(
        self,
        client: discord.Client,
        runner: Runner,
        serves: Callable[[int], bool],
        draw: Callable[[object], Card],
        render: Render,
        in_flight: InFlight,
    ) -> None:
        self._runner, self._serves, self._in_flight = runner, serves, in_flight
        self.draw = draw
        self.pause = PAUSE
        self.limit = EditLimit()
        self.unreachable = Unreachable()
        self.private = PrivateCards(render)
        self.poster = Poster(client)
        self.warnings = Warnings(runner, render, self.unreachable)
        self.messages = CardMessages(runner, render, self.poster, self.unreachable, self.limit, self.warnings)
        self._workers = Workers(_Redraw, self._work)
        self.workers = self._workers.running
        self._redrawing, self._sweeping = Retried("Redrawing cards"), Retried("Storing and checking cards")

    def wake(self, game_id: str) -> None:
        self._workers.wake(game_id)

    def posted(self, game_id: str, posted: Posted, card: Card, began: float, turn: int | None) -> None:
        """An answer put `card` in a message. It was drawn at `turn`, if known, and the game may have moved on since."""
        self.messages.sent(game_id, posted, card, began)
        job = self._workers.wake(game_id)
        if turn is None:
            job.recheck.add(posted.message_id)
        else:
            job.since = min(turn, job.since or turn)

    def pressed(self, game_id: str, posted: Posted) -> None:
        """Start tracking a message, unless it is known already. It may be from before an upgrade, or long forgotten."""
        if not self.messages.is_known(posted.message_id):
            self.messages.updates.added.append((game_id, posted))
            self._workers.wake(game_id).recheck.add(posted.message_id)

    def reset_menus(self, game_id: str, message_id: int) -> None:
        """Edit a message though nothing has changed. Until then, choosing a menu's last pick again sends nothing."""
        self.messages.doubt(message_id)
        self._workers.wake(game_id).recheck.add(message_id)

    async def _work(self, game_id: str, job: _Redraw) -> None:
        # After a failure the game's `drawn_turn` hasn't moved, so the sweep comes back to it.
        with self._redrawing.attempt():
            # A moment first, so that the answer goes out ahead of the edits.
            await asyncio.sleep(self.pause / 10)
            while job.due:
                await self._in_flight.let_answers_go_first(self.pause)
                job.due = False
                await self._redraw(game_id, job)
                await asyncio.sleep(self.pause)

    async def _redraw(self, game_id: str, job: _Redraw) -> None:
        # These are taken before the flush, so that every message that they name has been stored.
        since, recheck = job.since, job.recheck
        job.since, job.recheck = None, set()
        await self.messages.flush_for(game_id)
        stale = await live_cards.stale(self._runner, game_id, job.after, since, recheck, self.unreachable)
        if stale is None or not self._serves(stale.guild_id):
            return
        self.messages.updates.changed += [(game_id, posted) for posted in stale.missed]
        left = stale.left | await self._show(game_id, stale.views)
        job.after = stale.turn
        job.recheck |= left
        if left or stale.more:
            job.due = True
        if stale.oldest_session:
            self.messages.updates.oldest_sessions[game_id] = stale.oldest_session
        if not left:
            self.messages.updates.turns[game_id] = stale.turn
        await self.private.redraw(game_id)

    async def _show(self, game_id: str, views: list[tuple[Posted, object]]) -> set[int]:
        """Returns the messages that have to wait for the next round."""
        left = set()
        for posted, view in views:
            try:
                card = None if view is None else self.draw(view)
            except Exception:
                log.exception("Card %s can't be drawn, and is left as it is", posted.message_id)
                continue
            if not await self.messages.show(game_id, posted, card):
                left.add(posted.message_id)
        return left

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        with self._sweeping.attempt():
            await self.flush()
            if self.loop.current_loop % _SWEEP_EVERY == 0:
                await self._sweep()

    async def _sweep(self) -> None:
        self.private.tidy()
        for game_id, guild_id in (await live_cards.behind(self._runner)).items():
            if self._serves(guild_id) and game_id not in self.workers:
                self.wake(game_id)

    async def flush(self) -> None:
        await self.messages.flush()

    def close(self) -> list[asyncio.Task[None]]:
        return self._workers.close()
