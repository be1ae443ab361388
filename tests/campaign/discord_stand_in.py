"""As much of Discord as the live cards and the outbox use: channels in which messages are sent and edited."""

import asyncio
import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from types import SimpleNamespace

from discord.utils import time_snowflake


@dataclass(eq=False)
class Message:
    """A card, or a plain message with `content`. `notified` are the users whose phones it reached when it was sent."""

    id: int
    channel_id: int
    at: datetime
    card: object = None
    # What the card showed when it was posted.
    subject: object = None
    content: str = ""
    mentions: set = field(default_factory=set)
    notified: set = field(default_factory=set)
    # The bot died before it noted this message, and hasn't come upon it again by its nonce.
    lost: bool = False

    def write(self, card=None, content="", allowed_mentions=None, **_):
        """An edit rebuilds the mentions too, but it notifies nobody."""
        allowed = {user.id for user in allowed_mentions.users} if allowed_mentions else set()
        self.card, self.content = card, content
        self.mentions = allowed & set(map(int, re.findall(r"<@(\d+)>", content)))


class Discord:
    def __init__(self, clock):
        self.messages, self._clock, self._nonces = {}, clock, {}
        # The notices that were sent, and all messages that were posted or edited, since a check last emptied these.
        self.sent, self.written = [], []
        # Whether the bot is to die when its next notice arrives, and to be down for so long that the nonce lapses.
        self.kills_sender = self.forgets_nonce = False

    def add(self, channel_id, **arguments):
        now = self._clock()
        message = Message(id=time_snowflake(now) + len(self.messages), channel_id=channel_id, at=now)
        message.write(**arguments)
        self.messages[message.id] = message
        self.written.append(message)
        return message

    def get_partial_messageable(self, channel_id):
        return SimpleNamespace(
            send=partial(self._send, channel_id),
            get_partial_message=lambda message_id: SimpleNamespace(edit=partial(self._edit, channel_id, message_id)),
        )

    async def _send(self, channel_id, nonce, **arguments):
        """Discord answers a nonce that it has seen in the last few minutes with the earlier message."""
        message = self._nonces.get((channel_id, nonce))
        if message is None or (self._clock() - message.at).total_seconds() >= 180:
            message = self._nonces[channel_id, nonce] = self.add(channel_id, **arguments)
            message.notified = set(message.mentions)
            self.sent.append(message)
        message.lost, self.kills_sender = self.kills_sender, False
        if message.lost:
            if self.forgets_nonce:
                del self._nonces[channel_id, nonce]
            raise asyncio.CancelledError
        return message

    async def _edit(self, channel_id, message_id, **arguments):
        message = self.messages[message_id]
        assert message.channel_id == channel_id
        message.write(**arguments)
        self.written.append(message)
