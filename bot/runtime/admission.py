"""The checks that come first: an interaction is no repeat, its user isn't too fast, and the bot isn't stopping."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.runtime.recent import Recent
from engine.rules.refusals import LimitReached, NotNow

_REMEMBERED = 2_000
# With more interactions than this in flight, background work waits for them.
_BUSY = 10


class DuplicateCheck:
    """Remembers recent interactions, since Discord can deliver one twice.

    The database would refuse the repeated change anyway, but that refusal could reach Discord before the receipt.
    """

    def __init__(self) -> None:
        self._seen = Recent[int, bool](_REMEMBERED)

    def has_seen(self, interaction_id: int) -> bool:
        seen = bool(self._seen.get(interaction_id))
        self._seen.put(interaction_id, True)
        return seen


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._most = per_minute
        self._minute = 0
        self._commands: Counter[int] = Counter()

    def check(self, user_id: int) -> None:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._commands = minute, Counter()
        self._commands[user_id] += 1
        if self._most and self._commands[user_id] > self._most:
            raise LimitReached(
                "That is more than {} commands in a minute, so nothing changed. Wait a moment.", self._most
            )


class InFlight:
    """The interactions that are being handled, which a shutdown waits for."""

    def __init__(self) -> None:
        self.ids: set[int] = set()
        self._closed = False

    @contextmanager
    def track(self, interaction_id: int) -> Iterator[None]:
        self.ids.add(interaction_id)
        try:
            yield
        finally:
            self.ids.discard(interaction_id)

    async def let_answers_go_first(self, seconds: float) -> None:
        """Wait while many interactions are in flight, for so many seconds at most."""
        for _ in range(10):
            if len(self.ids) > _BUSY:
                await asyncio.sleep(seconds / 10)

    def check_open(self) -> None:
        if self._closed:
            raise NotNow("Twistkeeper is restarting, so nothing changed. Try again in a moment.")

    async def drain(self, timeout: float) -> None:
        """Refuse new interactions, and wait for those under way."""
        self._closed = True
        waiting_for = set(self.ids)
        deadline = time.monotonic() + timeout
        while waiting_for & self.ids and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
