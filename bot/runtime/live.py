"""Keeps public cards true. After a commit, whatever shows a changed thing is drawn again, behind the answer."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import discord
from discord.ext import tasks

from bot.runtime.admission import InFlight
from bot.runtime.channels import ARCHIVED, EditLimit, Unreachable
from bot.runtime.delivery import UNREACHABLE, Render
from bot.runtime.private import PrivateCards
from bot.ui import Card
from engine.play.board import live_cards
from engine.play.runner import Runner
from engine.records.subjects import Posted

# Seconds between two redraws in one game, and the span of the limit on old messages, with a margin.
PAUSE, EDIT_WINDOW = 2.2, 6.2
# Seconds between looks for games that were written to by another process, or before a crash.
_SWEEP_EVERY = 5
# With more interactions than this in flight, a redraw waits for them, for one pause at most.
_BUSY = 10
_REMEMBERED = 10_000
log = logging.getLogger(__name__)


@dataclass
class _Game:
    """While a game's cards are being worked on. See `live_cards.stale` for the fields."""

    due: bool = True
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
        self._client, self._runner, self._serves, self._render, self.draw = client, runner, serves, render, draw
        self._in_flight = in_flight
        self.pause, self.limit, self.unreachable, self.private = (
            PAUSE,
            EditLimit(EDIT_WINDOW),
            Unreachable(),
            PrivateCards(render),
        )
        self.workers: dict[str, tuple[_Game, asyncio.Task[None]]] = {}
        # By message: the digest of what it shows, if that is certain, and when its last edit ended.
        self._shown: OrderedDict[int, tuple[int | None, float]] = OrderedDict()
        self._updates, self._storing, self._failing, self._closed = live_cards.Updates(), asyncio.Lock(), False, False

    def wake(self, game_id: str) -> _Game:
        if self._closed:
            return _Game()
        if game_id not in self.workers:
            game = _Game()
            self.workers[game_id] = game, asyncio.create_task(self._work(game_id, game))
        game = self.workers[game_id][0]
        game.due = True
        return game

    def posted(self, game_id: str, posted: Posted, card: Card, began: float, turn: int | None) -> None:
        """An answer put `card` in a message. It was drawn at `turn`, if known, and the game may have moved on since."""
        known = posted.message_id in self._shown
        self._note(posted.message_id, card, began)
        if not known:
            self._updates.added.append((game_id, posted))
        game = self.wake(game_id)
        if turn is None:
            game.recheck.add(posted.message_id)
        else:
            game.since = min(turn, game.since or turn)

    def pressed(self, game_id: str, posted: Posted) -> None:
        """Take a message over, unless it is known already. It may be from before an upgrade, or long forgotten."""
        if posted.message_id not in self._shown:
            self._updates.added.append((game_id, posted))
            self.wake(game_id).recheck.add(posted.message_id)

    def shows(self, message_id: int, card: Card) -> bool:
        return self._shown.get(message_id, (None,))[0] == card.digest

    def _note(self, message_id: int, card: Card, began: float) -> bool:
        # Of two edits that overlap, nobody knows which Discord applied last.
        certain = self._shown.pop(message_id, (None, 0))[1] <= began
        self._shown[message_id] = card.digest if certain else None, time.monotonic()
        if len(self._shown) > _REMEMBERED:
            self._shown.popitem(last=False)
        return certain

    async def _work(self, game_id: str, game: _Game) -> None:
        try:
            # A moment first, so that the answer goes out ahead of this.
            await asyncio.sleep(self.pause / 10)
            while game.due:
                await self._let_answers_go_first()
                game.due = False
                await self._redraw(game_id, game)
                await asyncio.sleep(self.pause)
        except Exception as error:
            # The stored cursor hasn't moved, so the sweep comes back to this game.
            self._failed(error)
        finally:
            del self.workers[game_id]

    async def _let_answers_go_first(self) -> None:
        for _ in range(10):
            if len(self._in_flight.ids) > _BUSY:
                await asyncio.sleep(self.pause / 10)

    async def _redraw(self, game_id: str, game: _Game) -> None:
        if (
            any(
                owner == game_id for owner, *_ in (*self._updates.added, *self._updates.changed, *self._updates.removed)
            )
            or self._storing.locked()
        ):
            await self.flush()
        since, recheck, game.since, game.recheck = game.since, game.recheck, None, set()
        stale = await live_cards.stale(self._runner, game_id, game.after, since, recheck, self.unreachable)
        if stale is None or not self._serves(stale.guild_id):
            return
        self._updates.changed += [(game_id, posted) for posted in stale.missed]
        left = set(stale.left)
        for posted, view in stale.views:
            try:
                card = None if view is None else self.draw(view)
            except Exception:
                log.exception("Card %s can't be drawn, and is left as it is", posted.message_id)
                continue
            if not await self._show(game_id, posted, card):
                left.add(posted.message_id)
        game.after, game.due = stale.turn, game.due or stale.more or bool(left)
        game.recheck |= left
        if stale.oldest_session:
            self._updates.oldest_sessions[game_id] = stale.oldest_session
        if not left:
            self._updates.turns[game_id] = stale.turn
        await self.private.redraw(game_id)
        self._failing = False

    async def _show(self, game_id: str, posted: Posted, card: Card | None) -> bool:
        """False if it has to wait for the next round."""
        message = self._client.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)
        now = replace(posted, missed=posted.channel_id in self.unreachable)
        try:
            if card and not now.missed and not self.shows(posted.message_id, card):
                if not self.limit.take(posted.channel_id, posted.message_id):
                    return False
                began = time.monotonic()
                await message.edit(**self._render(card, editing=True))
                if not self._note(posted.message_id, card, began):
                    return False
            if card and not now.missed and posted.pinned not in (None, card.pin):
                now = replace(now, pinned=await _pin(message, card.pin))
        except discord.HTTPException as error:
            if isinstance(error, discord.NotFound):
                self._updates.removed.append((game_id, posted.message_id))
                return True
            if error.status >= 500 or error.status == 429:
                raise
            if isinstance(error, discord.Forbidden) or error.code == ARCHIVED:
                self.unreachable.refused(posted.channel_id, error)
                now = replace(now, missed=True)
            else:
                log.error("Discord refused the redrawn card %s: %s", posted.message_id, error)
        if card and not card.shows and not now.missed:
            # It says that it is over, and will never say anything else.
            self._updates.removed.append((game_id, posted.message_id))
        elif now != posted:
            self._updates.changed.append((game_id, now))
        return True

    async def flush(self) -> None:
        async with self._storing:
            updates, self._updates = self._updates, live_cards.Updates()
            if updates == live_cards.Updates():
                return
            try:
                await live_cards.store(self._runner, updates)
            except BaseException:
                # The rest is worked out again, but a new message would never be heard of.
                self._updates.added[:0] = updates.added
                raise

    @tasks.loop(seconds=1)
    async def loop(self) -> None:
        try:
            await self.flush()
            if self.loop.current_loop % _SWEEP_EVERY == 0:
                self.limit.tidy()
                self.private.tidy()
                for game_id, guild_id in (await live_cards.behind(self._runner)).items():
                    if self._serves(guild_id) and game_id not in self.workers:
                        self.wake(game_id)
        except Exception as error:
            self._failed(error)

    def _failed(self, error: Exception) -> None:
        """An outage gets one line in the log, however long it lasts."""
        if not self._failing:
            log.warning(
                "Cards can't be redrawn just now, and will be tried again: %r",
                error,
                exc_info=not isinstance(error, UNREACHABLE),
            )
        self._failing = True

    def close(self) -> list[asyncio.Task[None]]:
        """Start no more work, and return what is running. The next start catches up."""
        self._closed = True
        return [task for _, task in self.workers.values()]


async def _pin(message: discord.PartialMessage, pin: bool) -> bool | None:
    """Whether it is pinned now. None where the bot may not pin, or the channel has no room."""
    try:
        await (message.pin() if pin else message.unpin())
    except discord.HTTPException:
        return None
    return pin
