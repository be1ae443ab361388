"""Where the bot can reach a channel by itself, and how often it may edit there."""

import time
from collections import Counter, deque

import discord

ARCHIVED = 50083
# Messages over an hour old take about 3 edits in 6 seconds in a channel.
_OLD, _OLD_EDITS = 3_600, 3


class Unreachable:
    """The channels in which the bot's own edits fail. Each is tried again when there is a sign of life from it."""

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

    def refused(self, channel_id: int, *, archived: bool = False) -> None:
        (self._archived.add if archived else self._archived.discard)(channel_id)
        self._failed[channel_id] += 1
        self._to_retry.discard(channel_id)

    def reached(self, channel_id: int) -> None:
        self._archived.discard(channel_id)
        self._failed.pop(channel_id, None)
        self._to_retry.discard(channel_id)

    def retry(self, channel_id: int) -> bool:
        """False if nothing had failed there. A thread that shows a sign of life is no longer archived."""
        failed = channel_id in self._failed
        if channel_id in self._archived:
            self.reached(channel_id)
        elif failed:
            self._to_retry.add(channel_id)
        return failed


class EditLimit:
    """discord.py waits out the ordinary limits. This one it would only learn of by being refused."""

    def __init__(self, window: float) -> None:
        self.window = window
        self._edits: dict[int, deque[float]] = {}

    def take(self, channel_id: int, message_id: int) -> bool:
        if (discord.utils.utcnow() - discord.utils.snowflake_time(message_id)).total_seconds() < _OLD:
            return True
        now, edits = time.monotonic(), self._edits.setdefault(channel_id, deque(maxlen=_OLD_EDITS))
        if len(edits) == _OLD_EDITS and now - edits[0] < self.window:
            return False
        edits.append(now)
        return True

    def tidy(self) -> None:
        now = time.monotonic()
        self._edits = {channel_id: edits for channel_id, edits in self._edits.items() if now - edits[-1] < self.window}
