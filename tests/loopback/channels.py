"""What the bot does in a channel by itself. An interaction's token is subject to none of these checks."""

import time
from pathlib import Path

from tests.loopback.messages import Messages
from tests.loopback.protocol import (
    PIN_MESSAGES,
    READ_MESSAGE_HISTORY,
    SEND_MESSAGES,
    SEND_MESSAGES_IN_THREADS,
    ApiError,
    Files,
    Json,
)

_EPOCH = 1_420_070_400_000


class Channels(Messages):
    def __init__(self, shards: int, spec: Path | None) -> None:
        super().__init__(shards, spec)
        self.most_pins = 250
        # The message that each nonce made. Discord keeps them for a few minutes: clear this to let those pass.
        self.nonces: dict[str, Json] = {}
        self._old_edits: dict[str, list[float]] = {}

    def _reach(self, channel_id: str, needed: int = 0) -> Json:
        channel = self._get(self.channels, channel_id, 10003, "Channel")
        if not self._bot_sees(channel):
            raise ApiError(403, 50001, "Missing Access")
        if self._permissions_in(channel, self.bot_user) & needed != needed:
            raise ApiError(403, 50013, "Missing Permissions")
        return channel

    def _reach_to_change(self, channel_id: str, needed: int = 0) -> None:
        if self._reach(channel_id, needed).get("thread_metadata", {}).get("archived"):
            raise ApiError(400, 50083, "Thread is archived")

    def _post(self, channel_id: str, body: Json, files: Files) -> Json:
        in_thread = "thread_metadata" in self.channels.get(channel_id, {})
        self._reach(channel_id, SEND_MESSAGES_IN_THREADS if in_thread else SEND_MESSAGES)
        self._validate("MessageCreateRequest", body)
        if not body.get("enforce_nonce"):
            return self._create(channel_id, body, files)
        if (nonce := str(body["nonce"])) not in self.nonces:
            self.nonces[nonce] = self._create(channel_id, body, files)
        return self.nonces[nonce]

    def _pin(self, channel_id: str, message_id: str, *, pinned: bool) -> None:
        self._reach_to_change(channel_id, PIN_MESSAGES | READ_MESSAGE_HISTORY)
        message = self._get(self.messages, message_id, 10008, "Message")
        if pinned and sum(one["pinned"] for one in self.history(self.channels[channel_id])) >= self.most_pins:
            raise ApiError(400, 30003, "Maximum number of pins reached for the channel")
        message["pinned"] = pinned

    def _admit_edit(self, channel_id: str, message_id: str) -> None:
        self._reach_to_change(channel_id)
        if time.time() - ((int(message_id) >> 22) + _EPOCH) / 1000 > 3600:
            edits = [at for at in self._old_edits.get(channel_id, []) if at > time.monotonic() - 6]
            if len(edits) >= 3:
                raise ApiError(429, 30046, "Maximum number of edits to messages older than 1 hour reached")
            self._old_edits[channel_id] = [*edits, time.monotonic()]
