"""Work that follows a commit runs in one background task for each game, so that a slow channel holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.runtime.delivery import UNREACHABLE

log = logging.getLogger(__name__)


@dataclass
class Job:
    """What a game's task has still to do. The task goes round again for as long as it is `due`."""

    due: bool = True


J = TypeVar("J", bound=Job)


class Workers(Generic[J]):
    def __init__(self, new_job: Callable[[], J], work: Callable[[str, J], Awaitable[None]]) -> None:
        self._new_job, self._work = new_job, work
        self.running: dict[str, tuple[J, asyncio.Task[None]]] = {}
        self._closed = False

    def wake(self, game_id: str) -> J:
        """Start the game's task, or have it go round again. The caller may add to the job that is returned."""
        if self._closed:
            return self._new_job()
        if game_id not in self.running:
            job = self._new_job()
            self.running[game_id] = job, asyncio.create_task(self._run(game_id, job))
        job, _ = self.running[game_id]
        job.due = True
        return job

    async def _run(self, game_id: str, job: J) -> None:
        try:
            await self._work(game_id, job)
        finally:
            del self.running[game_id]

    def close(self) -> list[asyncio.Task[None]]:
        """Start no more tasks, and return those that are running. The bot's next start catches up."""
        self._closed = True
        return [task for _, task in self.running.values()]


class Retried:
    """A background step that is tried again after it fails. An outage gets one line in the log, however long it is."""

    def __init__(self, step: str, on_failure: Callable[[], None] = lambda: None) -> None:
        self._step, self._on_failure = step, on_failure
        self._failing = False

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._failing:
                is_unexpected = not isinstance(error, UNREACHABLE)
                log.warning("%s failed, and will be tried again: %r", self._step, error, exc_info=is_unexpected)
            self._failing = True
            self._on_failure()
        else:
            self._failing = False
