"""Who gets in, and who is still inside."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from engine.rules.refusals import LimitReached, NotNow

_REMEMBERED = 2_000


class Door:
    def __init__(self, commands_per_minute: int) -> None:
        self.closing = False
        self.inside: set[int] = set()
        self._most = commands_per_minute
        self._minute = 0
        self._commands: Counter[int] = Counter()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._cards: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def has_seen(self, interaction_id: int) -> bool:
        """The database refuses a repeated change anyway. This keeps that refusal from racing the receipt."""
        seen = interaction_id in self._seen
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return seen

    def admit(self, user_id: int) -> None:
        if self.closing:
            raise NotNow("Twistkeeper is restarting, so nothing changed. Try again in a moment.")
        minute = int(time.monotonic() // 60)
        if minute != self._minute:
            self._minute, self._commands = minute, Counter()
        self._commands[user_id] += 1
        if self._most and self._commands[user_id] > self._most:
            raise LimitReached(
                "That is more than {} commands in a minute, so nothing changed. Wait a moment.", self._most
            )

    def turn_at(self, message_id: str) -> asyncio.Lock:
        return self._cards.setdefault(message_id, asyncio.Lock())

    @contextmanager
    def visit(self, interaction_id: int) -> Iterator[None]:
        self.inside.add(interaction_id)
        try:
            yield
        finally:
            self.inside.discard(interaction_id)

    async def close(self, patience: float) -> None:
        """Turn newcomers away, and wait for those inside."""
        self.closing = True
        waiting_for, deadline = set(self.inside), time.monotonic() + patience
        while waiting_for & self.inside and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
