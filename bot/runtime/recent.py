"""A mapping that forgets its oldest entries, so that what the bot keeps in memory can't grow without end."""

import math
import time
from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """It holds the `most` entries that were put last, each for so many `seconds`."""

    def __init__(self, most: int, seconds: float = math.inf) -> None:
        self._most, self._seconds = most, seconds
        self._entries: OrderedDict[K, tuple[V, float]] = OrderedDict()

    def put(self, key: K, value: V) -> None:
        self._entries[key] = value, time.monotonic()
        self._entries.move_to_end(key)
        self._forget_the_oldest()

    def get(self, key: K) -> V | None:
        self._forget_the_oldest()
        return self._entries[key][0] if key in self._entries else None

    def values(self) -> list[V]:
        self._forget_the_oldest()
        return [value for value, _ in self._entries.values()]

    def discard(self, key: K) -> None:
        self._entries.pop(key, None)

    def _forget_the_oldest(self) -> None:
        too_old = time.monotonic() - self._seconds
        while self._entries:
            _, put_at = next(iter(self._entries.values()))
            if len(self._entries) <= self._most and put_at > too_old:
                break
            self._entries.popitem(last=False)
