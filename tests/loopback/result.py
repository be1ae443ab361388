"""The bot's answer to one interaction."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from tests.loopback.protocol import ACK_DEADLINE, EPHEMERAL, Json, message_text


@dataclass
class Result:
    """What the bot did about one interaction. Stays live: later edits and followups show up."""

    payload: Json = field(repr=False)
    user: Json = field(repr=False)
    sent_at: float = field(default_factory=time.monotonic, repr=False)
    callback_type: int | None = None
    ack_seconds: float | None = None
    message: Json | None = None  # the original response, or the message a component updated
    followups: list[Json] = field(default_factory=list)
    modal: Json | None = None
    choices: list[Json] | None = None
    pending: bool = False  # deferred and not completed yet
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False, compare=False)

    @property
    def acknowledged(self) -> bool:
        return self.callback_type is not None

    @property
    def deferred(self) -> bool:
        return self.callback_type in (5, 6)

    @property
    def ephemeral(self) -> bool:
        return bool(self.message and self.message["flags"] & EPHEMERAL)

    @property
    def text(self) -> str:
        """All readable text of the response and followups: content, embeds and text displays."""
        return "\n".join(message_text(m) for m in (self.message, *self.followups) if m)

    async def wait_for_ack(self, timeout: float = ACK_DEADLINE) -> bool:
        """Wake as soon as the first response is in; False on timeout."""
        return await self._wait(lambda: self.acknowledged, timeout)

    async def wait_for_answer(self, timeout: float = 10) -> bool:
        """Wake as soon as the first response is in and, if it was a deferral, completed; False on timeout."""
        return await self._wait(lambda: self.acknowledged and not self.pending, timeout)

    async def _wait(self, condition: Callable[[], bool], timeout: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not condition():
                    self.changed.clear()
                    await self.changed.wait()
        return condition()
