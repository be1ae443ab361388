"""Discord's constants, errors and message shapes."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]
Files = list[tuple[str, bytes]]
TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAw.fake00.loopback-only-not-a-real-token"
ACK_DEADLINE, TOKEN_LIFE, FILE_LIMIT = 3.0, 900.0, 10 * 2**20
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
ADMINISTRATOR, MANAGE_GUILD, ALL_PERMISSIONS = 1 << 3, 1 << 5, (1 << 53) - 1
# View, send, embed, attach, read history, use commands, create public threads, send in threads.
EVERYONE = sum(1 << bit for bit in (10, 11, 14, 15, 16, 31, 35, 38))
VIEW_CHANNEL, SEND_MESSAGES, READ_MESSAGE_HISTORY = 1 << 10, 1 << 11, 1 << 16
MANAGE_THREADS, SEND_MESSAGES_IN_THREADS, PIN_MESSAGES = 1 << 34, 1 << 38, 1 << 51
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
SELECTS = (3, 5, 6, 7, 8)


class DriverError(Exception):
    """The test asked for something that no real user could do, or the bot did not come up."""


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


def is_for_an_interaction(path: str) -> bool:
    """These routes take an interaction's token in place of the bot's. The bot has no other webhooks."""
    return path.startswith(("/interactions/", "/webhooks/"))


def walk(components: list[Json]) -> Iterator[Json]:
    for item in components:
        yield item
        yield from walk(item.get("components", []))
        yield from walk([item[key] for key in ("accessory", "component") if key in item])


def embed_texts(embed: Json) -> list[str]:
    parts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    parts += [f[key] for f in embed.get("fields", []) for key in ("name", "value")]
    return [part for part in (*parts, embed.get("footer", {}).get("text")) if part]


def message_text(message: Json) -> str:
    parts = [message["content"], *(t for e in message["embeds"] for t in embed_texts(e))]
    parts += [c["content"] for c in walk(message["components"]) if c["type"] == 10]
    return "\n".join(part for part in parts if part)


def now() -> str:
    return datetime.now(UTC).isoformat()
