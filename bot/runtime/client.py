"""The base class of the bot, which declares the parts of it that the rest of `runtime` uses."""

from collections.abc import Callable, Sequence

import discord
from discord.ext import commands

from bot.runtime.admission import DuplicateCheck, InFlight, RateLimit
from bot.runtime.delivery import Render
from bot.runtime.live import LiveCards
from bot.runtime.outbox import Outbox
from bot.ui import CustomId
from engine.play.runner import Runner
from engine.records.subjects import Subject


class Client(commands.AutoShardedBot):
    runner: Runner
    duplicates: DuplicateCheck
    rate_limit: RateLimit
    in_flight: InFlight
    live: LiveCards
    # Which thing a public message shows, by its buttons and its channel.
    subject_of: Callable[[Sequence[CustomId], int], Subject | None]
    render: Render
    outbox: Outbox
    # Servers that discord.py still lists, though they left between two gateway sessions.
    left: dict[int, discord.Guild]

    def is_in(self, guild_id: int) -> bool:
        guild = self.get_guild(guild_id)
        return guild is not None and guild is not self.left.get(guild_id)
