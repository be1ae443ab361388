"""A loopback Discord (REST and gateway) and a black-box driver for the bot's real process.

    async with FakeDiscord(spec=spec_from_env()) as discord:
        bot = await discord.launch([sys.executable, "-m", "bot"], cwd=folder)
        result = await discord.slash("game create", {"name": "Tides"})
        result = await discord.click(result.message, label="Fill in")
        result = await discord.submit(result, {"Description": "Lost"})  # by label or custom_id
        await bot.stop(signal.SIGKILL)  # messages and commands survive
        assert not discord.problems

Each layer adds one job to the one before: world, gateway, threads, mentions, messages, channels, rest, options, people,
server.
POSIX only. The bot may live in another virtual environment.
There is no delay and no rate limit until `round_trip` and `rate_limits` are set.
Not modelled: roles' overwrites, compression, voice, reactions, context menus.
Any route not implemented here answers 400 and is recorded in `problems`.
"""

from tests.loopback.process import BotProcess
from tests.loopback.protocol import (
    ACK_DEADLINE,
    ADMINISTRATOR,
    EPHEMERAL,
    EVERYONE,
    MANAGE_GUILD,
    PIN_MESSAGES,
    READ_MESSAGE_HISTORY,
    SEND_MESSAGES,
    TOKEN,
    VIEW_CHANNEL,
    ApiError,
    DriverError,
    Json,
    message_text,
    walk,
)
from tests.loopback.rate_limits import RateLimits
from tests.loopback.result import Result
from tests.loopback.schema import spec_from_env
from tests.loopback.server import FakeDiscord

__all__ = [
    "ACK_DEADLINE",
    "ADMINISTRATOR",
    "EPHEMERAL",
    "EVERYONE",
    "MANAGE_GUILD",
    "PIN_MESSAGES",
    "READ_MESSAGE_HISTORY",
    "SEND_MESSAGES",
    "TOKEN",
    "VIEW_CHANNEL",
    "ApiError",
    "BotProcess",
    "DriverError",
    "FakeDiscord",
    "Json",
    "RateLimits",
    "Result",
    "message_text",
    "spec_from_env",
    "walk",
]
