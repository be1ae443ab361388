"""The REST API: routes, registered commands and injected faults."""

import asyncio
import fnmatch
import json
import time
from pathlib import Path
from typing import Any

from aiohttp import web

from tests.loopback.channels import Channels
from tests.loopback.protocol import TOKEN, ApiError, Files, Json, is_for_an_interaction
from tests.loopback.rate_limits import RateLimits, Verdict


def _command_size(node: Json) -> int:
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_command_size, node.get("options", []) + node.get("choices", [])))


def _as_listed(node: Json) -> Json:
    """Discord leaves out what is off or empty."""
    kept = {key: value for key, value in node.items() if value is not False and value != []}
    return kept | ({"options": [_as_listed(option) for option in kept["options"]]} if "options" in kept else {})


def _reply(body: Any, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py compares Content-Type exactly, so web.json_response's "; charset" would break it.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Rest(Channels):
    def __init__(self, shards: int, spec: Path | None, latency: float) -> None:
        super().__init__(shards, spec)
        self.latency = latency  # how long Discord itself takes over a request
        self.rate_limits: RateLimits | None = None
        self.upload_seconds = 0.0  # added to a request that carries a file
        self.commands: dict[str | None, list[Json]] = {}  # None holds the global ones
        # As a new application has it: both ways to install are on, and neither asks for the bot user.
        default_link = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
        self.application: Json = {"name": "bot", "description": "", "icon": None, "flags": 0, "verify_key": ""}
        self.application |= {"bot_public": True, "bot_require_code_grant": False}
        self.application["integration_types_config"] = {"0": default_link, "1": default_link}
        self.sync_count = 0
        self.logins_left = 1000
        self.requests: list[Json] = []  # method, path, body, status, and when it was `handled_at`
        self.problems: list[str] = []  # refused requests, injected faults and `rate_limits` excluded
        self._faults: list[Json] = []

    def fail(
        self, method: str, glob: str, status: int, *, code: int = 0, times: int = 1, applied: bool = False
    ) -> None:
        """Fail the next matching requests. With `applied`, they take effect and then fail."""
        self._faults += [{"method": method, "glob": glob, "status": status, "code": code, "applied": applied}] * times

    async def _cdn(self, request: web.Request) -> web.Response:
        return web.Response(body=self.files[request.match_info["id"]])

    async def _rest(self, request: web.Request) -> web.Response:
        method, path = request.method, request.match_info["path"]
        files: Files = []
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(str(form["payload_json"]))
            files = [(f.filename, f.file.read()) for f in form.values() if isinstance(f, web.FileField)]
        else:
            body = await request.json() if request.can_read_body else None
        await self._travel()
        self.requests.append(entry := {"method": method, "path": path, "body": body, "status": 200})
        verdict = self.rate_limits.admit(method, path) if self.rate_limits else Verdict({})
        if verdict.refusal:
            entry["status"], reply = 429, _reply(verdict.refusal, 429)
        else:
            reply = await self._handle(request, body, files, entry)
        entry["handled_at"] = time.monotonic()
        reply.headers.update(verdict.headers)
        await self._travel()
        return reply

    async def _handle(self, request: web.Request, body: Any, files: Files, entry: Json) -> web.Response:
        method, path = entry["method"], entry["path"]
        if delay := self.latency + (self.upload_seconds if files else 0):
            await asyncio.sleep(delay)
        fault = next((f for f in self._faults if f["method"] == method and fnmatch.fnmatch(path, f["glob"])), None)
        if fault:
            self._faults.remove(fault)
        try:
            if not is_for_an_interaction(path) and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise ApiError(401, 0, "401: Unauthorized")
            answer = self._route(method, path, body, files) if not fault or fault["applied"] else None
        except ApiError as error:
            entry["status"] = error.status
            self.problems.append(f"{method} {path}: {error.code} {error}")
            return _reply({"code": error.code, "message": str(error)}, error.status)
        await self._send_thread_events()
        if fault:
            entry["status"] = fault["status"]
            body = {"code": fault["code"], "message": "Injected fault", "retry_after": 0.2, "global": False}
            # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
            return _reply(body, fault["status"], {"Via": "1.1 fake"})
        return web.Response(status=204) if answer is None else _reply(answer)

    def _route(self, method: str, path: str, body: Any, files: Files) -> Any:
        match [method, *path.strip("/").split("/")]:
            case ["GET", "users", "@me"]:
                return self.bot_user
            case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
                return self.application | {"id": self.bot_user["id"], "owner": self.admin}
            case ["GET", "users", "@me", "guilds"]:
                return [
                    guild | {"permissions": str(self._permissions(guild["id"], self.bot_user))}
                    for guild in self.joined_guilds
                ]
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 86_400_000, "max_concurrency": 1}
                return {"url": self._gateway_url, "shards": self.shards, "session_start_limit": limit}
            case ["GET" | "PUT", "applications", _, *scope, "commands"]:
                guild_id = scope[1] if scope else None
                if guild_id and guild_id not in self.guilds:
                    raise ApiError(403, 50001, "Missing Access")
                if method == "PUT":
                    self._sync(guild_id, body)
                return self.commands.get(guild_id, [])
            case ["POST", "interactions", _, token, "callback"]:
                return self._callback(token, body, files)
            case [_, "webhooks", _, token, *rest]:
                return self._webhook(method, token, rest[1] if rest else None, body, files)
            case ["POST", "users", "@me", "channels"]:
                return self.dm(self._get(self.users, str(body["recipient_id"]), 10013, "User"))
            case ["GET", "users", user_id]:
                return self._get(self.users, user_id, 10013, "User")
            case ["GET", "guilds", guild_id, "members", user_id]:
                return self._member(guild_id, self._get(self.users, user_id, 10007, "Member"))
            case ["GET", "channels", channel_id]:
                return self._get(self.channels, channel_id, 10003, "Channel")
            case ["POST", "channels", channel_id, "messages"]:
                return self._post(channel_id, body, files)
            case ["PUT" | "DELETE", "channels", channel_id, "messages", "pins", message_id]:
                self._pin(channel_id, message_id, pinned=method == "PUT")
                return None
            case ["GET" | "PATCH" | "DELETE", "channels", channel_id, "messages", message_id]:
                if method == "PATCH":
                    self._admit_edit(channel_id, message_id)
                visible_id = "" if message_id in self.viewers else message_id
                return self._on_message(method, visible_id, body, files, "MessageEditRequestPartial")
        raise ApiError(400, 0, "route not implemented by fake_discord")

    def _sync(self, guild_id: str | None, commands: list[Json]) -> None:
        for command in commands:
            self._validate("ApplicationCommandUpdateRequest", command)
            if _command_size(command) > 8000:
                raise ApiError(400, 50035, f"Invalid Form Body: /{command['name']} exceeds 8000 characters")
            if {*map(str, command.get("integration_types") or ())} - {*self.application["integration_types_config"]}:
                raise ApiError(400, 50035, f"Invalid Form Body: /{command['name']} has an unsupported integration type")
        ids = {(c["name"], c["type"]): c["id"] for c in self.commands.get(guild_id, [])}
        extra = {"application_id": self.bot_user["id"], "version": self._id(), "description": ""}
        extra |= {"guild_id": guild_id} if guild_id else {}
        self.commands[guild_id] = [
            extra | _as_listed(c) | {"id": ids.get((c["name"], c["type"])) or self._id()} for c in commands
        ]
        self.sync_count += 1
