"""Messages and the responses to interactions, with Discord's deadlines and limits."""

import time
from pathlib import Path
from typing import Any

from tests.loopback.mentions import Mentions
from tests.loopback.protocol import (
    ACK_DEADLINE,
    COMPONENTS_V2,
    EPHEMERAL,
    FILE_LIMIT,
    LOADING,
    TOKEN_LIFE,
    ApiError,
    Files,
    Json,
    embed_texts,
    now,
    walk,
)
from tests.loopback.result import Result
from tests.loopback.schema import validate


class Messages(Mentions):
    def __init__(self, shards: int, spec: Path | None) -> None:
        super().__init__(shards)
        self.messages: dict[str, Json] = {}
        self._results: dict[str, Result] = {}  # by interaction token
        self.viewers: dict[str, str] = {}  # ephemeral message id -> user id
        self._picks: dict[str, Json] = {}  # by message id: what its menus show as picked, until it is edited
        self._spec = spec

    def history(self, channel: Json | None = None, viewer: Json | None = None) -> list[Json]:
        """Messages in a channel; ephemeral ones only when they belong to `viewer`."""
        channel_id, allowed = (channel or self.channel)["id"], (None, viewer and viewer["id"])
        found = (m for m in self.messages.values() if m["channel_id"] == channel_id)
        return [m for m in found if self.viewers.get(m["id"]) in allowed]

    def _validate(self, schema: str, body: Any) -> None:
        if self._spec:
            validate(self._spec, schema, body)

    def _callback(self, token: str, body: Json, files: Files) -> Json:
        result, kind, data = self._results.get(token), body["type"], body.get("data") or {}
        if result and result.acknowledged:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if result is None or (elapsed := time.monotonic() - result.sent_at) > ACK_DEADLINE:
            raise ApiError(404, 10062, "Unknown interaction")
        payload, source = result.payload, result.payload.get("message", {})
        if (thread := payload["channel"].get("thread_metadata")) and thread["locked"] and thread["archived"]:
            raise ApiError(403, 50083, "Thread is archived")
        allowed = {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,), 5: (4, 5, 6, 7) if source else (4, 5)}
        if kind not in allowed[payload["type"]]:
            raise ApiError(400, 50035, f"Invalid Form Body: callback type {kind} is not allowed here")
        schemas = {4: "CreateMessage", 5: "CreateMessage", 8: "ApplicationCommandAutocomplete", 9: "Modal"}
        name = schemas.get(kind, "UpdateMessage")
        self._validate(name + ("CallbackRequest" if kind == 8 else "InteractionCallbackRequest"), body)
        if kind in (4, 5):
            data = data | {"flags": data.get("flags", 0) | (LOADING if kind == 5 else 0)}
            result.message = self._create(payload["channel_id"], data, files, result)
        elif kind in (6, 7):
            message = self._get(self.messages, source["id"], 10008, "Message")
            result.message = self._edit(message, data, files) if kind == 7 else message
        elif kind == 8:
            result.choices = data["choices"]
        else:
            result.modal = data
        result.callback_type, result.ack_seconds, result.pending = kind, elapsed, kind in (5, 6)
        result.changed.set()
        about = {"id": payload["id"], "type": payload["type"], "response_message_loading": kind == 5}
        resource: Json = {"type": kind}
        if result.message:
            about |= {"response_message_id": result.message["id"], "response_message_ephemeral": result.ephemeral}
            resource |= {"message": result.message} if kind in (4, 7) else {}
        return {"interaction": about, "resource": resource}

    def _webhook(self, method: str, token: str, message_id: str | None, body: Any, files: Files) -> Any:
        result = self._results.get(token)
        if result is None or not result.acknowledged:
            raise ApiError(404, 10015, "Unknown Webhook")
        if time.monotonic() - result.sent_at > TOKEN_LIFE:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if method == "POST":
            self._validate("IncomingWebhookRequestPartial", body)
            if result.message and result.message["flags"] & LOADING:  # fills in the "thinking" message
                answer = self._edit(result.message, body, files)
            else:
                result.followups.append(answer := self._create(result.payload["channel_id"], body, files, result))
        else:
            if message_id == "@original":
                message_id = result.message["id"] if result.message else None
            answer = self._on_message(method, message_id or "", body, files, "IncomingWebhookUpdateRequestPartial")
        result.pending &= method == "GET"
        result.changed.set()
        return answer

    def _on_message(self, method: str, message_id: str, body: Any, files: Files, schema: str) -> Any:
        message = self._get(self.messages, message_id, 10008, "Message")
        if method == "DELETE":
            del self.messages[message_id]
            return None
        if method == "PATCH":
            self._validate(schema, body)
            self._edit(message, body, files)
        return message

    def _create(self, channel_id: str, body: Json, files: Files, result: Result | None = None) -> Json:
        message: Json = {"id": self._id(), "channel_id": channel_id, "author": self.bot_user, "type": 0}
        message |= {"timestamp": now(), "edited_timestamp": None, "tts": False, "pinned": False}
        message |= {"mention_everyone": False, "mentions": [], "mention_roles": [], "content": ""}
        message |= {"embeds": [], "components": [], "attachments": []}
        message["flags"] = (body.get("flags") or 0) & EPHEMERAL if result else 0
        self._edit(message, body, files)
        if result:
            message["webhook_id"] = message["application_id"] = self.bot_user["id"]
            message["interaction_metadata"] = {key: result.payload[key] for key in ("id", "type")} | {
                "user": result.user
            }
            if message["flags"] & EPHEMERAL:
                self.viewers[message["id"]] = result.user["id"]
        self.messages[message["id"]] = message
        if not message["flags"] & EPHEMERAL:
            self._notify(message)
        return message

    def _edit(self, message: Json, body: Json, files: Files) -> Json:
        """Apply `body`, enforcing the limits that the OpenAPI schema cannot express."""
        new = message | {k: body[k] or type(message[k])() for k in ("content", "embeds", "components") if k in body}
        new["flags"] = message["flags"] & (EPHEMERAL | COMPONENTS_V2) | (body.get("flags") or 0) & ~EPHEMERAL
        if "content" in body or ("components" in body and new["flags"] & COMPONENTS_V2):
            new["mentions"] = self._mentioned(new, body.get("allowed_mentions"))
        if any(len(data) > FILE_LIMIT for _, data in files):
            raise ApiError(413, 40005, "Request entity too large")
        kept = {str(a["id"]) for a in body.get("attachments", message["attachments"]) or []}
        new["attachments"] = [a for a in message["attachments"] if a["id"] in kept]
        new["attachments"] += [self._attachment(*file) for file in files]
        items, v2 = list(walk(new["components"])), new["flags"] & COMPONENTS_V2
        ids = [c["custom_id"] for c in items if "custom_id" in c]
        for broken, why in (
            (len(new["content"]) > 2000, "content exceeds 2000 characters"),
            (sum(len(t) for e in new["embeds"] for t in embed_texts(e)) > 6000, "embeds exceed 6000 characters"),
            (len(ids) != len(set(ids)), "duplicate custom_id"),
            (len(items) > 40 if v2 else len(new["components"]) > 5, "too many components"),
            (sum(len(c["content"]) for c in items if c["type"] == 10) > 4000, "text displays exceed 4000 characters"),
            (v2 and (new["content"] or new["embeds"]), "content or embeds in a Components V2 message"),
        ):
            if broken:
                raise ApiError(400, 50035, f"Invalid Form Body: {why}")
        if not new["flags"] & LOADING and not any(new[k] for k in ("content", "embeds", "components", "attachments")):
            raise ApiError(400, 50006, "Cannot send an empty message")
        message.update(new)
        self._picks.pop(message["id"], None)
        return message
