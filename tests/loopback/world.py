"""Users, guilds and channels. Build them before launch(), or announce changes with dispatch()."""

import time

from tests.loopback.protocol import (
    ADMINISTRATOR,
    ALL_PERMISSIONS,
    EVERYONE,
    MANAGE_THREADS,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    VIEW_CHANNEL,
    ApiError,
    Json,
    now,
)


class World:
    def __init__(self, shards: int) -> None:
        self.shards = shards
        self.url = ""  # known once the server listens
        self.guilds: dict[str, Json] = {}
        self.commands_only: set[str] = set()  # guilds that added the commands without the bot user
        self.channels: dict[str, Json] = {}
        self.users: dict[str, Json] = {}
        self.files: dict[str, bytes] = {}  # by attachment id
        self._members: dict[tuple[str, str], Json] = {}
        self._thread_members: dict[str, set[str]] = {}  # of private threads
        self._denied: dict[tuple[str, str], int] = {}  # by channel id and user id
        self._last_id = 0
        self.bot_user = self.add_user("bot")
        self.bot_user["bot"] = True
        self.admin, self.user = self.add_user("admin"), self.add_user("alice")
        self.guild: Json = self.add_guild("Test guild")
        self.channel = self.add_channel("general")

    @property
    def joined_guilds(self) -> list[Json]:
        return [guild for guild in self.guilds.values() if guild["id"] not in self.commands_only]

    def add_user(self, name: str) -> Json:
        """Users count as members of every guild; give_role() adds permissions."""
        user: Json = {"id": self._id(), "username": name, "discriminator": "0", "avatar": None}
        self.users[user["id"]] = user
        return user

    def add_guild(self, name: str, shard: int = 0) -> Json:
        while ((guild_id := int(self._id())) >> 22) % self.shards != shard:
            self._last_id += 1 << 22
        guild: Json = {"id": str(guild_id), "name": name, "owner_id": self.admin["id"], "roles": []}
        self.guilds[guild["id"]] = guild
        self.add_role("@everyone", EVERYONE, guild)["id"] = guild["id"]
        return guild

    def add_role(self, name: str, permissions: int = 0, guild: Json | None = None) -> Json:
        roles = (guild or self.guild)["roles"]
        role = {"id": self._id(), "name": name, "permissions": str(permissions), "position": len(roles)}
        roles.append(role)
        return role

    def give_role(self, user: Json, role: Json) -> None:
        guild = next(g for g in self.guilds.values() if role in g["roles"])
        self._member(guild["id"], user)["roles"].append(role["id"])

    def add_channel(self, name: str, guild: Json | None = None, kind: int = 0) -> Json:
        """`kind` is Discord's channel type: 0 text, 5 announcement, 15 forum."""
        channel: Json = {"id": self._id(), "guild_id": (guild or self.guild)["id"], "name": name}
        channel |= {"type": kind, "position": 0, "parent_id": None, "permission_overwrites": []}
        self.channels[channel["id"]] = channel
        return channel

    def add_thread(self, name: str, parent: Json) -> Json:
        """A thread, or a post when `parent` is a forum."""
        thread = self.add_channel(name, self.guilds[parent["guild_id"]], PUBLIC_THREAD)
        metadata = {"archived": False, "locked": False, "auto_archive_duration": 1440, "archive_timestamp": now()}
        thread.update(parent_id=parent["id"], owner_id=self.user["id"], thread_metadata=metadata)
        thread.update(message_count=0, member_count=1)
        return thread

    def add_private_thread(self, name: str, parent: Json, *members: Json) -> Json:
        thread = self.add_thread(name, parent)
        thread["type"] = PRIVATE_THREAD
        self._thread_members[thread["id"]] = {user["id"] for user in members}
        return thread

    def is_in(self, private_thread: Json, user: Json) -> bool:
        return user["id"] in self._thread_members[private_thread["id"]]

    def deny(self, channel: Json, user: Json, permissions: int) -> None:
        """Set what someone may not do in a channel and its threads, as an overwrite would. 0 lifts it."""
        self._denied[channel["id"], user["id"]] = permissions

    def dm(self, user: Json) -> Json:
        for channel in self.channels.values():
            if channel.get("recipients") == [user]:
                return channel
        channel = {"id": self._id(), "type": 1, "recipients": [user]}
        self.channels[channel["id"]] = channel
        return channel

    def guild_payload(self, guild: Json) -> Json:
        """The GUILD_CREATE body. Without privileged intents the only member is the bot."""
        own = [c for c in self.channels.values() if c.get("guild_id") == guild["id"]]
        threads = [c for c in own if "thread_metadata" in c and self._bot_sees(c)]
        return guild | {
            "channels": [c for c in own if "thread_metadata" not in c],
            "threads": [c for c in threads if not c["thread_metadata"]["archived"]],
            "members": [self._member(guild["id"], self.bot_user)],
            "member_count": len(self.users),
            "unavailable": False,
        }

    def _id(self) -> str:
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - 1420070400000) << 22)
        return str(self._last_id)

    def _member(self, guild_id: str, user: Json) -> Json:
        fresh = {"user": user, "roles": [], "joined_at": now(), "deaf": False, "mute": False, "flags": 0}
        return self._members.setdefault((guild_id, user["id"]), fresh)

    def _permissions(self, guild_id: str, user: Json) -> int:
        guild, bits = self.guilds[guild_id], 0
        for role in guild["roles"]:
            if role["id"] in (guild_id, *self._member(guild_id, user)["roles"]):
                bits |= int(role["permissions"])
        return ALL_PERMISSIONS if bits & ADMINISTRATOR or guild["owner_id"] == user["id"] else bits

    def _permissions_in(self, channel: Json, user: Json) -> int:
        if "guild_id" not in channel:
            return EVERYONE
        bits = self._permissions(channel["guild_id"], user)
        denied = self._denied.get((channel.get("parent_id") or channel["id"], user["id"]), 0)
        return bits if bits & ADMINISTRATOR else bits & ~denied

    def _bot_sees(self, channel: Json) -> bool:
        """Its permissions don't show whether it is in a private thread, or in the server at all."""
        bits = self._permissions_in(channel, self.bot_user)
        shut_out = channel["type"] == PRIVATE_THREAD and not (
            self.is_in(channel, self.bot_user) or bits & MANAGE_THREADS
        )
        return bool(bits & VIEW_CHANNEL) and not shut_out and channel.get("guild_id") not in self.commands_only

    def _attachment(self, name: str, data: bytes) -> Json:
        self.files[file_id := self._id()] = data
        url = f"{self.url}/cdn/attachments/{file_id}/file"
        return {"id": file_id, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    @staticmethod
    def _get(table: dict[str, Json], key: str, code: int, name: str) -> Json:
        if key not in table:
            raise ApiError(404, code, f"Unknown {name}")
        return table[key]
