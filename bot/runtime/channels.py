"""Which channels refuse the bot's own edits, and how often it may edit old messages in one."""

import time
from collections import Counter, deque

import discord

from bot.runtime.recent import Recent

_THREAD_IS_ARCHIVED = 50083
# Discord takes about 3 edits in 6 seconds to a channel's messages that are over an hour old. The window has a margin.
_OLD_AFTER, _OLD_EDITS, _EDIT_WINDOW = 3_600, 3, 6.2
_REMEMBERED = 10_000


def is_out_of_reach(error: discord.HTTPException) -> bool:
    """Whether the refusal is about the channel, and so holds for its other messages too."""
    return isinstance(error, discord.Forbidden) or error.code == _THREAD_IS_ARCHIVED


class Unreachable:
    """The channels in which the bot's own edits fail. Each is tried again when an interaction comes from it."""

    def __init__(self) -> None:
        # How many times in a row each has refused.
        self._failed: Counter[int] = Counter()
        self._to_retry: set[int] = set()
        self._archived: set[int] = set()

    def __contains__(self, channel_id: object) -> bool:
        """Whether an edit there isn't worth trying just now."""
        return channel_id in self._failed and channel_id not in self._to_retry

    def has_failed(self, channel_id: int) -> bool:
        """Whether the last thing known of it is that an edit would fail."""
        return channel_id in self._failed

    def was_refused_twice(self, channel_id: int) -> bool:
        """One refusal may be a passing fault, which isn't worth a warning."""
        return self._failed[channel_id] > 1

    def refused(self, channel_id: int, error: discord.HTTPException | None = None) -> None:
        """There is no `error` where the bot's permissions already show that an edit would fail."""
        if error and error.code == _THREAD_IS_ARCHIVED:
            self._archived.add(channel_id)
        else:
            self._archived.discard(channel_id)
        self._failed[channel_id] += 1
        self._to_retry.discard(channel_id)

    def reached(self, channel_id: int) -> None:
        self._archived.discard(channel_id)
        self._failed.pop(channel_id, None)
        self._to_retry.discard(channel_id)

    def retry(self, channel_id: int) -> bool:
        """Allow one more try. False if nothing had failed there. A thread that is in use is no longer archived."""
        failed = channel_id in self._failed
        if channel_id in self._archived:
            self.reached(channel_id)
        elif failed:
            self._to_retry.add(channel_id)
        return failed


class EditLimit:
    """The limit on editing old messages. discord.py waits out the other limits, but can't foresee this one."""

    def __init__(self) -> None:
        self.window = _EDIT_WINDOW
        # When each channel's last few edits were made.
        self._edits = Recent[int, deque[float]](_REMEMBERED, _EDIT_WINDOW)

    def take(self, channel_id: int, message_id: int) -> bool:
        """Count an edit of this message, or return False if it has to wait."""
        if (discord.utils.utcnow() - discord.utils.snowflake_time(message_id)).total_seconds() < _OLD_AFTER:
            return True
        now = time.monotonic()
        edits = self._edits.get(channel_id) or deque(maxlen=_OLD_EDITS)
        if len(edits) == _OLD_EDITS and now - edits[0] < self.window:
            return False
        edits.append(now)
        self._edits.put(channel_id, edits)
        return True
