"""What handling an interaction needs of the bot."""

import asyncio
from weakref import WeakValueDictionary

from discord.ext import commands

from bot.runtime.admission import DuplicateCheck, InFlight, RateLimit
from bot.runtime.outbox import Outbox
from engine.play.runner import Runner


class Client(commands.AutoShardedBot):
    runner: Runner
    duplicates: DuplicateCheck
    rate_limit: RateLimit
    in_flight: InFlight
    card_locks: WeakValueDictionary[str, asyncio.Lock]
    outbox: Outbox
