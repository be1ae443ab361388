"""Whom a message mentions, and what their phones show."""

import re

from tests.loopback.protocol import Json, message_text
from tests.loopback.threads import Threads

_MENTION = re.compile(r"<@!?(\d+)>")


class Mentions(Threads):
    def __init__(self, shards: int) -> None:
        super().__init__(shards)
        self._notifications: list[tuple[str, str, str]] = []  # user id, channel id, content

    def phone(self, user: Json, channel: Json) -> list[str]:
        """The notifications that a person has had from a channel. Each shows `content` alone, so a card's is blank."""
        theirs = (content for *to, content in self._notifications if to == [user["id"], channel["id"]])
        return [_MENTION.sub(lambda found: f"@{self.users[found[1]]['username']}", content) for content in theirs]

    def _mentioned(self, message: Json, allowed: Json | None) -> list[Json]:
        """An edit works these out afresh, from the new text and its own `allowed_mentions`."""
        user_ids = list(dict.fromkeys(_MENTION.findall(message_text(message | {"embeds": []}))))
        if allowed is not None and "users" not in allowed.get("parse", ()):
            user_ids = [user_id for user_id in user_ids if user_id in map(str, allowed.get("users", ()))]
        return [self.users[user_id] for user_id in user_ids if user_id in self.users]

    def _notify(self, message: Json) -> None:
        """Only a new public message notifies anyone."""
        self._notifications += [(user["id"], message["channel_id"], message["content"]) for user in message["mentions"]]
        self._posted_in(self.channels.get(message["channel_id"], {}), message["mentions"])
