"""Threads: who is in a private one, and how an archived one reopens."""

from tests.loopback.gateway import Gateway
from tests.loopback.protocol import PRIVATE_THREAD, Json


class Threads(Gateway):
    def __init__(self, shards: int) -> None:
        super().__init__(shards)
        self._thread_events: list[tuple[str, Json]] = []

    async def archive(self, thread: Json) -> None:
        thread["thread_metadata"]["archived"] = True
        self._tell_the_bot("THREAD_UPDATE", thread)
        await self._send_thread_events()

    async def say(self, channel: Json, *mentioned: Json) -> None:
        """A person posts a message. The bot has no intent for messages, so it hears only what that does to a thread."""
        self._posted_in(channel, list(mentioned))
        await self._send_thread_events()

    def _posted_in(self, channel: Json, mentioned: list[Json]) -> None:
        """A message reopens an archived thread, and a mention adds its person to a private one."""
        if channel.get("thread_metadata", {}).get("archived"):
            channel["thread_metadata"]["archived"] = False
            self._tell_the_bot("THREAD_UPDATE", channel)
        for user in mentioned if channel.get("type") == PRIVATE_THREAD else ():
            is_new = not self.is_in(channel, user)
            self._thread_members[channel["id"]].add(user["id"])
            if is_new and user is self.bot_user:
                self._tell_the_bot("THREAD_CREATE", channel)

    def _tell_the_bot(self, event: str, thread: Json) -> None:
        if self._bot_sees(thread):
            self._thread_events.append((event, thread))

    async def _send_thread_events(self) -> None:
        while self._thread_events:
            event, thread = self._thread_events.pop(0)
            await self.dispatch(event, thread, thread["guild_id"])
