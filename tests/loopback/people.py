"""Acting as a person. Every verb also takes the keywords of `_interact`."""

import asyncio
from typing import Any

from tests.loopback.options import Options
from tests.loopback.protocol import FILE_LIMIT, SELECTS, DriverError, Json, walk
from tests.loopback.result import Result


class People(Options):
    async def slash(
        self,
        name: str,
        options: Json | None = None,
        *,
        user: Json | None = None,
        channel: Json | None = None,
        force: bool = False,
        **waiting: Any,
    ) -> Result:
        """Run "group sub". Pass users, roles and channels as dicts, files as (name, bytes).

        `force` ignores default_member_permissions, as a server's own override would.
        """
        user, channel = user or self.user, channel or self.channel
        data = self._command_data(name, options or {}, user, channel, force=force)
        return await self._interact(2, data, user, channel, **waiting)

    async def autocomplete(
        self,
        name: str,
        option: str,
        typed: str,
        options: Json | None = None,
        *,
        user: Json | None = None,
        channel: Json | None = None,
        **waiting: Any,
    ) -> Result:
        user, channel = user or self.user, channel or self.channel
        data = self._command_data(name, {**(options or {}), option: typed}, user, channel, focused=option)
        return await self._interact(4, data, user, channel, **waiting)

    async def click(
        self,
        message: Json,
        *,
        label: str | None = None,
        custom_id: str | None = None,
        values: list[Any] | None = None,
        user: Json | None = None,
        **waiting: Any,
    ) -> Result:
        """Press a button or, given `values`, use a select. A deepcopy of `message` acts as a stale client."""
        user, channel = user or self.user, self.channels[message["channel_id"]]
        if self.viewers.get(message["id"], user["id"]) != user["id"]:
            raise DriverError("that ephemeral message belongs to someone else")
        found = [
            c
            for c in walk(message["components"])
            if c["type"] in ((2,) if values is None else SELECTS)
            and "custom_id" in c
            and not c.get("disabled")
            and label in (None, c.get("label"), c.get("placeholder"))
            and custom_id in (None, c["custom_id"])
        ]
        if len(found) != 1:
            raise DriverError(f"{len(found)} enabled components match in {message['components']}")
        data: Json = {"custom_id": found[0]["custom_id"], "component_type": found[0]["type"], "resolved": {}}
        if values is not None:
            data["values"] = self._chosen(found[0], values, data["resolved"], channel)
            if message is self.messages.get(message["id"]):
                self._pick(message, user, data)
        return await self._interact(3, data, user, channel, message, **waiting)

    def menu_is_reset(self, message: Json) -> bool:
        """Whether the message has been edited since anyone picked from one of its menus."""
        return message["id"] not in self._picks

    def _pick(self, message: Json, user: Json, data: Json) -> None:
        picks, menu = self._picks.setdefault(message["id"], {}), f"{user['id']}/{data['custom_id']}"
        if picks.get(menu) == data["values"]:
            raise DriverError("the menu still shows that pick, so choosing it again sends nothing")
        picks[menu] = data["values"]

    async def submit(self, shown: Result, values: Json, **waiting: Any) -> Result:
        """Submit the modal that `shown` opened. Keys are labels or custom_ids; the rest keep their defaults."""
        if shown.modal is None:
            raise DriverError("that interaction did not open a modal")
        channel, left, rows = self.channels[shown.payload["channel_id"]], dict(values), []
        resolved: Json = {}
        for row in shown.modal["components"]:
            if row["type"] == 10:
                continue
            item = row["component"] if row["type"] == 18 else row["components"][0]
            kind, label = item["type"], row.get("label") or item.get("label")
            value = left.pop(item["custom_id"], left.pop(label, None))
            defaults = [o["value"] for o in item.get("options", []) if o.get("default")]
            answer: Json = {"type": kind, "custom_id": item["custom_id"]}
            if kind == 4:
                answer["value"] = value = (item.get("value") or "") if value is None else value
                if value and not (item.get("min_length") or 0) <= len(value) <= (item.get("max_length") or 4000):
                    raise DriverError(f"{label!r} has the wrong length")
            elif kind == 23:
                answer["value"] = bool(item.get("default")) if value is None else value
            elif kind == 21:
                answer["value"] = value = value if isinstance(value, str) else next(iter(value or defaults), None)
            else:
                value = defaults if value is None else value
                answer["values"] = self._chosen(item, value, resolved, channel) if value else []
            if kind != 23 and item.get("required", True) and not value:
                raise DriverError(f"{label!r} is required")
            rows.append({"type": 18, "component": answer} if row["type"] == 18 else {"type": 1, "components": [answer]})
        if left:
            raise DriverError(f"the modal has no field {sorted(left)}")
        data = {"custom_id": shown.modal["custom_id"], "components": rows, "resolved": resolved}
        return await self._interact(5, data, shown.user, channel, shown.payload.get("message"), **waiting)

    async def replay(self, sent: Json, **waiting: Any) -> Result:
        """Send a recorded interaction again, as a new one."""
        user, channel = self.users[sent["user_id"]], self.channels[sent["channel_id"]]
        data, message = {"resolved": {}} | sent["data"], self.messages.get(sent["message_id"])
        return await self._interact(sent["type"], data, user, channel, message, **waiting)

    async def _interact(
        self,
        kind: int,
        data: Json,
        user: Json,
        channel: Json,
        message: Json | None = None,
        *,
        wait: bool = True,
        timeout: float = 10,
        quiet: float = 0.05,
        locale: str = "en-US",
    ) -> Result:
        """Send it; await the ack (3 s), a deferral's completion (`timeout`), then `quiet` s of silence."""
        interaction_id, guild_id = self._id(), channel.get("guild_id")
        if not data["resolved"]:
            del data["resolved"]  # an empty one makes discord.py drop a string select's values
        payload: Json = {
            "id": interaction_id,
            "application_id": self.bot_user["id"],
            "type": kind,
            "token": f"token-{interaction_id}",
            "version": 1,
            "data": data,
            "channel": channel,
            "channel_id": channel["id"],
            "locale": locale,
            "entitlements": [],
            "attachment_size_limit": FILE_LIMIT,
            "authorizing_integration_owners": {"0": guild_id or "0"},
            "context": 0 if guild_id else 1,
            "app_permissions": str(self._permissions_in(channel, self.bot_user)),
        }
        if guild_id:
            member = self._member(guild_id, user) | {"permissions": str(self._permissions_in(channel, user))}
            payload |= {"guild_id": guild_id, "guild_locale": "en-US", "member": member}
        else:
            payload["user"] = user
        if message:
            payload["message"] = message
        result = self._results[payload["token"]] = Result(payload, user)
        await self.dispatch("INTERACTION_CREATE", payload, guild_id)
        if wait and await result.wait_for_ack():
            # A silent component defer (type 6) need not be followed by anything.
            await result.wait_for_answer(timeout if result.callback_type == 5 else min(timeout, 1))
            while quiet:
                seen = len(self.requests)
                await asyncio.sleep(quiet)
                if seen == len(self.requests):
                    break
        return result
