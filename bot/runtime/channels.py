"""Where the bot can edit its messages, and how often."""

import time
from collections import deque

import discord

ARCHIVED = 50083
# Messages over an hour old take about 3 edits in 6 seconds in a channel.
_OLD, _OLD_EDITS = 3_600, 3
# Seconds before a channel that refused an edit is tried again, whatever its interactions say of our permissions.
_REFUSED_FOR = 3_600


class Unreachable:
    """The channels in which an edit would fail."""

    def __init__(self) -> None:
        self._until: dict[int, float] = {}

    def __contains__(self, channel_id: object) -> bool:
        return channel_id in self._until

    def refused(self, channel_id: int, error: discord.HTTPException) -> None:
        # A thread wakes when someone plays in it.
        self._until[channel_id] = 0 if error.code == ARCHIVED else time.monotonic() + _REFUSED_FOR

    def heard_from(self, channel_id: int, *, visible: bool) -> bool:
        """Note what an interaction says of its channel. True if that makes it reachable again."""
        if not visible:
            self._until[channel_id] = 0
        elif self._until.get(channel_id, float("inf")) <= time.monotonic():
            del self._until[channel_id]
            return True
        return False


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
