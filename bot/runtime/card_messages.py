"""The messages that hold live cards: what each shows, and editing, pinning or posting one again."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.runtime.channels import EditLimit, Unreachable, is_out_of_reach
from bot.runtime.delivery import UNREACHABLE, Render, is_final
from bot.runtime.posting import Poster
from bot.runtime.recent import Recent
from bot.runtime.warnings import Warnings
from bot.ui import Card
from engine.play.board import live_cards
from engine.play.runner import Runner
from engine.records.subjects import Posted

_REMEMBERED = 2_000
log = logging.getLogger(__name__)


@dataclass(slots=True)
class _LastEdit:
    """`digest` is of the card that the message shows, or None if that isn't certain. `ended` is by `time.monotonic`."""

    digest: int | None
    ended: float


class CardMessages:
    def __init__(
        self,
        runner: Runner,
        render: Render,
        poster: Poster,
        unreachable: Unreachable,
        limit: EditLimit,
        warnings: Warnings,
    ) -> None:
        self._runner, self._render, self._poster = runner, render, poster
        self._unreachable, self._limit, self._warnings = unreachable, limit, warnings
        self._last_edits = Recent[int, _LastEdit](_REMEMBERED)
        # What is still to be stored. It is gathered, so that one commit serves many answers.
        self.updates = live_cards.Updates()
        self._storing = asyncio.Lock()

    def is_known(self, message_id: int) -> bool:
        return self._last_edits.get(message_id) is not None

    def shows(self, message_id: int, card: Card) -> bool:
        last = self._last_edits.get(message_id)
        return last is not None and last.digest == card.digest

    def doubt(self, message_id: int) -> None:
        """Have the message edited at its next redraw, even if its card is the same."""
        if last := self._last_edits.get(message_id):
            last.digest = None

    def sent(self, game_id: str, posted: Posted, card: Card, began: float) -> None:
        """A request that `began` then put the card in this message, which is tracked from now on."""
        if not self.is_known(posted.message_id):
            self.updates.added.append((game_id, posted))
        self._note_edit(posted.message_id, card, began)

    def _note_edit(self, message_id: int, card: Card, began: float) -> bool:
        """False if the edit overlapped another, since nobody knows which of the two Discord applied last."""
        last = self._last_edits.get(message_id)
        is_certain = last is None or last.ended <= began
        self._last_edits.put(message_id, _LastEdit(card.digest if is_certain else None, time.monotonic()))
        return is_certain

    def _forget(self, game_id: str, posted: Posted) -> None:
        # A press's answer may still be on its way to this message. It then counts as new, and is tracked again.
        self._last_edits.discard(posted.message_id)
        self.updates.removed.append((game_id, posted.message_id))

    async def show(self, game_id: str, posted: Posted, card: Card | None) -> bool:
        """Make a message show this card, or leave it if there is none. False if it has to wait for the next round."""
        after = replace(posted, missed=posted.channel_id in self._unreachable)
        try:
            if card and not after.missed:
                if not await self._edit(posted, card):
                    return False
                after = replace(after, pinned=await self._pin(game_id, posted, card))
        except discord.NotFound:
            if card and card.pin:
                await self._post_again(game_id, posted, card)
            self._forget(game_id, posted)
            return True
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            if is_out_of_reach(error):
                self._unreachable.refused(posted.channel_id, error)
                after = replace(after, missed=True)
            else:
                log.error("Discord refused the redrawn card %s: %s", posted.message_id, error)
        if card and not card.shows and not after.missed:
            # Such a card says that its thing is over, and will never say anything else.
            self._forget(game_id, posted)
        elif after != posted:
            self.updates.changed.append((game_id, after))
        return True

    async def _edit(self, posted: Posted, card: Card) -> bool:
        """Whether the message is now certain to show the card."""
        # A card that missed a change is edited in any case, to learn whether its channel can be reached again.
        tests_the_channel = posted.missed and self._unreachable.has_failed(posted.channel_id)
        if self.shows(posted.message_id, card) and not tests_the_channel:
            return True
        if not self._limit.take(posted.channel_id, posted.message_id):
            return False
        # An edit that fails may have been applied all the same.
        self.doubt(posted.message_id)
        began = time.monotonic()
        await self._poster.message(posted.channel_id, posted.message_id).edit(**self._render(card, editing=True))
        self._unreachable.reached(posted.channel_id)
        return self._note_edit(posted.message_id, card, began)

    async def _pin(self, game_id: str, posted: Posted, card: Card) -> bool | None:
        """Whether it is pinned now. None means that it can't be, and isn't tried again."""
        if posted.pinned in (None, card.pin):
            return posted.pinned
        message = self._poster.message(posted.channel_id, posted.message_id)
        try:
            await (message.pin() if card.pin else message.unpin())
        except discord.HTTPException as error:
            # A first refusal may be about the whole channel, as in a private thread. The next round's edit will tell.
            may_be_the_channel = is_out_of_reach(error) and not posted.missed
            if may_be_the_channel or isinstance(error, discord.NotFound) or not is_final(error):
                raise
            if card.pin:
                self._warnings.cannot_pin(game_id, posted.channel_id, code=error.code)
                await self._warnings.tell_the_gm(game_id)
            return None
        return card.pin

    async def _post_again(self, game_id: str, deleted: Posted, card: Card) -> None:
        """Someone deleted the session's board. The old message's id is the nonce, so that a crash can't post two."""
        began = time.monotonic()
        try:
            message_id = await self._poster.send(deleted.channel_id, self._render(card), deleted.message_id)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            log.info("The deleted board in channel %s can't be posted again: %s", deleted.channel_id, error)
            return
        posted = Posted(
            message_id, deleted.channel_id, deleted.subject, pinned=None if deleted.pinned is None else False
        )
        with suppress(*UNREACHABLE):
            posted = replace(posted, pinned=await self._pin(game_id, posted, card))
        self.sent(game_id, posted, card, began)

    async def flush_for(self, game_id: str) -> None:
        """Store what has been noted of a game's cards, before they are read back."""
        noted = (*self.updates.added, *self.updates.changed, *self.updates.removed)
        if self._storing.locked() or any(owner == game_id for owner, _ in noted):
            await self.flush()

    async def flush(self) -> None:
        async with self._storing:
            updates, self.updates = self.updates, live_cards.Updates()
            if updates == live_cards.Updates():
                return
            try:
                await live_cards.store(self._runner, updates)
            except BaseException:
                # The rest is worked out again, but a new message would never be heard of.
                self.updates.added[:0] = updates.added
                raise
