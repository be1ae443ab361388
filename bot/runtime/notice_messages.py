"""The messages that hold notices: posting one, and editing it once what it says has changed."""

import hashlib
import logging
from dataclasses import dataclass, replace

import discord

from bot.runtime.channels import Unreachable, is_out_of_reach
from bot.runtime.delivery import is_final
from bot.runtime.posting import Poster
from bot.runtime.recent import Recent
from bot.ui import plain
from bot.ui.plain import Plain
from engine.play.notices._planning import Post

_REMEMBERED = 2_000
_LONGEST_NONCE = 25
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Missed:
    """An edit that its channel refused."""

    game_id: str
    channel_id: int
    message_id: int
    message: Plain


class NoticeMessages:
    def __init__(self, poster: Poster, unreachable: Unreachable) -> None:
        self._poster, self._unreachable = poster, unreachable
        # What each notice says, so that one that is still right isn't edited.
        self._shown = Recent[int, Plain](_REMEMBERED)
        self._missed = Recent[int, _Missed](_REMEMBERED)

    async def post(self, game_id: str, post: Post, message: Plain) -> Post:
        """Returns the post with the new message in its rows, or as it was if no channel would take it."""
        # The same notice has the same nonce after a restart, so that Discord drops a repeat.
        keys = [(row.key, row.action_id, row.to_remind, row.nudged_at) for row in post.rows]
        nonce = hashlib.sha256(repr((game_id, keys)).encode()).hexdigest()[:_LONGEST_NONCE]
        arguments = plain.arguments(message) | {"suppress_embeds": True}
        for channel_id in dict.fromkeys(filter(None, (post.channel_id, post.fallback_id))):
            try:
                message_id = await self._poster.send(channel_id, arguments, nonce)
            except discord.HTTPException as error:
                if not is_final(error):
                    raise
                log.info("A notice can't be posted in channel %s: %s", channel_id, error)
            else:
                self._shown.put(message_id, message)
                rows = [replace(row, channel_id=channel_id, message_id=message_id) for row in post.rows]
                return replace(post, rows=rows)
        return post

    async def edit(self, game_id: str, channel_id: int, message_id: int, message: Plain) -> None:
        if self._shown.get(message_id) == message:
            return
        # An edit that fails may have been applied all the same.
        self._shown.discard(message_id)
        if await self._try_to_edit(channel_id, message_id, message):
            self._shown.put(message_id, message)
            self._missed.discard(message_id)
        else:
            self._missed.put(message_id, _Missed(game_id, channel_id, message_id, message))

    async def catch_up(self, game_id: str) -> None:
        """Make the edits that were refused, in the channels that can be reached again."""
        for missed in self._missed.values():
            if missed.game_id == game_id and missed.channel_id not in self._unreachable:
                await self.edit(game_id, missed.channel_id, missed.message_id, missed.message)

    async def _try_to_edit(self, channel_id: int, message_id: int, message: Plain) -> bool:
        """False if the edit has to wait until its channel can be reached."""
        if await self._poster.edit_with_token(message_id, plain.arguments(message)):
            return True
        if channel_id in self._unreachable:
            return False
        try:
            await self._poster.message(channel_id, message_id).edit(**plain.arguments(message))
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            if is_out_of_reach(error):
                self._unreachable.refused(channel_id, error)
                return False
            # Someone deleted the notice. Its wait is still on the board.
        else:
            self._unreachable.reached(channel_id)
        return True
