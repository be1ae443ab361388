"""SQLite has one writer, and each commit waits for the disk. Writes that are already queued can share one."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")
Work = Callable[[Connection], T]
# Beyond this there is little left to save, and more to repeat when one of them is refused.
_MOST = 12


@dataclass(frozen=True)
class _Write:
    work: Work[Any]
    outcome: asyncio.Future[Any]


class Batches:
    """No write is held back to fill a batch, and none returns before its commit."""

    def __init__(self, transact: Callable[[Work[Any]], Awaitable[Any]]) -> None:
        self._transact = transact
        self._queue: deque[_Write] = deque()
        self._writer: asyncio.Task[None] | None = None

    async def write(self, work: Work[T]) -> T:
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Write(work, outcome))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        return await outcome

    async def _drain(self) -> None:
        while self._queue:
            await self._commit([self._queue.popleft() for _ in range(min(_MOST, len(self._queue)))])

    async def _commit(self, batch: list[_Write]) -> None:
        batch = [one for one in batch if not one.outcome.cancelled()]
        try:
            results = await self._transact(lambda connection: [one.work(connection) for one in batch])
        except Exception as error:
            # All were rolled back. Alone, each gets its own outcome.
            for one in batch:
                if len(batch) > 1:
                    await self._commit([one])
                elif not one.outcome.cancelled():
                    one.outcome.set_exception(error)
        else:
            for one, result in zip(batch, results, strict=True):
                if not one.outcome.cancelled():
                    one.outcome.set_result(result)
