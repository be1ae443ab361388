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
from bot.runtime.delivery import UNREACHABLE, Render, is_final
from bot.runtime.posting import Poster
from bot.runtime.private import PrivateCards
from bot.runtime.warnings import Warnings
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
        self._client, self._runner, self._serves = client, runner, serves
        self._render, self._in_flight = render, in_flight
        self.draw = draw
        self.pause = PAUSE
        self.limit = EditLimit(EDIT_WINDOW)
        self.unreachable = Unreachable()
        self.private = PrivateCards(render)
        self.poster = Poster(client)
        self.warnings = Warnings(runner, render)
        self.workers: dict[str, tuple[_Game, asyncio.Task[None]]] = {}
        # By message: the digest of what it shows, if that is certain, and when its last edit ended.
        self._shown: OrderedDict[int, tuple[int | None, float]] = OrderedDict()
        self._updates = live_cards.Updates()
        self._storing = asyncio.Lock()
        self._failing = self._closed = False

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

    def draw_again(self, game_id: str, message_id: int) -> None:
        """Edit a message though nothing has changed, which is the only way to reset its menus."""
        if message_id in self._shown:
            self._shown[message_id] = None, self._shown[message_id][1]
        self.wake(game_id).recheck.add(message_id)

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

    async def flush_for(self, game_id: str) -> None:
        """Store what has been noted of a game's cards, before reading them back."""
        updates = self._updates
        if self._storing.locked() or any(
            owner == game_id for owner, _ in (*updates.added, *updates.changed, *updates.removed)
        ):
            await self.flush()

    async def _redraw(self, game_id: str, game: _Game) -> None:
        await self.flush_for(game_id)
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
        """Make a message show this card. False if it has to wait for the next round."""
        now = replace(posted, missed=posted.channel_id in self.unreachable)
        try:
            if card and not now.missed:
                if not await self._edit(posted, card):
                    return False
                now = replace(now, pinned=await self._pin(game_id, posted, card))
        except discord.NotFound:
            self._forget(game_id, posted)
            if card and card.pin:
                await self._post_again(game_id, posted, card)
            return True
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            if isinstance(error, discord.Forbidden) or error.code == ARCHIVED:
                self.unreachable.refused(posted.channel_id, archived=error.code == ARCHIVED)
                now = replace(now, missed=True)
            else:
                log.error("Discord refused the redrawn card %s: %s", posted.message_id, error)
        if card and not card.shows and not now.missed:
            # It says that it is over, and will never say anything else.
            self._forget(game_id, posted)
        elif now != posted:
            self._updates.changed.append((game_id, now))
        return True

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._client.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)

    async def _edit(self, posted: Posted, card: Card) -> bool:
        """Whether the message is now certain to show the card."""
        # A card that missed a change is edited in any case, to learn whether its channel can be reached again.
        if self.shows(posted.message_id, card) and not (
            posted.missed and self.unreachable.has_failed(posted.channel_id)
        ):
            return True
        if not self.limit.take(posted.channel_id, posted.message_id):
            return False
        began = time.monotonic()
        await self._message(posted).edit(**self._render(card, editing=True))
        self.unreachable.reached(posted.channel_id)
        return self._note(posted.message_id, card, began)

    async def _pin(self, game_id: str, posted: Posted, card: Card) -> bool | None:
        """Whether it is pinned now. None where the bot may not pin, or the channel has no room."""
        if posted.pinned in (None, card.pin):
            return posted.pinned
        message = self._message(posted)
        try:
            await (message.pin() if card.pin else message.unpin())
        except discord.HTTPException as error:
            if card.pin and is_final(error):
                self.warnings.cannot_pin(game_id, posted.channel_id, code=error.code)
                await self.warnings.tell_the_gm(game_id)
            return None
        return card.pin

    async def _post_again(self, game_id: str, deleted: Posted, card: Card) -> None:
        """Someone deleted the session's board. The old message's id as nonce keeps a crash from posting two."""
        began = time.monotonic()
        try:
            message_id = await self.poster.send(deleted.channel_id, self._render(card), deleted.message_id)
        except UNREACHABLE as error:
            log.info("The deleted board in channel %s can't be posted again: %s", deleted.channel_id, error)
        else:
            pinned = None if deleted.pinned is None else False
            self.posted(game_id, Posted(message_id, deleted.channel_id, deleted.subject, pinned), card, began, None)

    def _forget(self, game_id: str, posted: Posted) -> None:
        # A press's answer may still be on its way to this message. It then counts as new, and is tracked again.
        self._shown.pop(posted.message_id, None)
        self._updates.removed.append((game_id, posted.message_id))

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
                self.warnings.tidy()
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
