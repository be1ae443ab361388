"""The gateway. discord.py asks for compression but accepts plain text frames."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.loopback.protocol import PRIVILEGED_INTENTS, TOKEN, DriverError, Json
from tests.loopback.world import World


@dataclass
class _Session:
    id: str
    socket: web.WebSocketResponse
    events: list[Json] = field(default_factory=list)
    ready: bool = False


class Gateway(World):
    def __init__(self, shards: int) -> None:
        super().__init__(shards)
        # Seconds to the bot and back. An event, a request and a reply each take half of it.
        self.round_trip = 0.0
        self.resume_count = 0
        self.identifies: list[Json] = []
        self._sessions: dict[int, _Session] = {}

    @property
    def connected(self) -> bool:
        return self.shards_connected(range(self.shards))

    def shards_connected(self, shard_ids: Iterable[int]) -> bool:
        return all(s and s.ready and not s.socket.closed for s in map(self._sessions.get, shard_ids))

    async def drop_gateway(self, code: int = 4000) -> None:
        """Close every gateway socket. Events sent meanwhile are replayed on RESUME."""
        for session in list(self._sessions.values()):
            await session.socket.close(code=code)

    async def dispatch(self, event: str, data: Json, guild_id: str | None = None) -> None:
        """Send any gateway event, for example GUILD_DELETE, on the shard that owns `guild_id`."""
        await self._travel()
        session = self._sessions.get((int(guild_id or 0) >> 22) % self.shards)
        if session is None:
            raise DriverError("the bot has not connected")
        session.events.append(frame := {"op": 0, "t": event, "s": len(session.events) + 1, "d": data})
        if not session.socket.closed:
            with suppress(ConnectionError):  # the bot was killed a moment ago
                await session.socket.send_json(frame)

    async def _travel(self) -> None:
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)

    @property
    def _gateway_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/gateway"

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        session: _Session | None = None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type != WSMsgType.TEXT:
                break
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1:
                if session and data == len(session.events):
                    session.ready = True
                await socket.send_json({"op": 11})
            elif op == 2:
                session = await self._identify(socket, data)
            elif op == 6:
                session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
                if session is None:
                    await socket.send_json({"op": 9, "d": False})
                    continue
                session.events.append({"op": 0, "t": "RESUMED", "s": len(session.events) + 1, "d": {}})
                session.socket = socket
                for missed in session.events[data["seq"] :]:
                    await socket.send_json(missed)
                self.resume_count += 1
        return socket

    async def _identify(self, socket: web.WebSocketResponse, data: Json) -> _Session | None:
        self.identifies.append(data)
        shard, count = data.get("shard") or (0, 1)
        refusals = {
            4004: data["token"] != TOKEN,
            4011: count != self.shards,
            4014: data["intents"] & PRIVILEGED_INTENTS,
        }
        if code := next((code for code, refused in refusals.items() if refused), None):
            await socket.close(code=code)
            return None
        session = self._sessions[shard] = _Session(self._id(), socket)
        guilds = [g for g in self.joined_guilds if (int(g["id"]) >> 22) % count == shard]
        ready = {
            "v": 10,
            "user": self.bot_user,
            "guilds": [{"id": g["id"], "unavailable": True} for g in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._gateway_url,
            "shard": [shard, count],
            "application": {"id": self.bot_user["id"], "flags": 0},
        }
        await self.dispatch("READY", ready, str(shard << 22))
        for guild in guilds if data["intents"] & 1 else ():
            await self.dispatch("GUILD_CREATE", self.guild_payload(guild), guild["id"])
        await socket.send_json({"op": 1, "d": None})  # the heartbeat sent back shows all was read
        return session
