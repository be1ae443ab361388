"""Real bot processes on one database, and games to play on them."""

import asyncio
import itertools
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.loopback import EPHEMERAL, ApiError, FakeDiscord, message_text, spec_from_env
from tests.support.sheets import ADA

DEFERRALS = (5, 6)
# Long, because it only ever runs out when a test is failing.
PATIENCE = 60


class Discord(FakeDiscord):
    """`through` names the shard for each interaction, so that two processes can race for one game.

    With `as_guest`, interactions come from a user's own install of the bot.
    """

    def __init__(self, shards):
        super().__init__(spec=spec_from_env(), shards=shards)
        self.through = None
        self.as_guest = False
        self.too_late = set()

    async def dispatch(self, event, data, guild_id=None):
        if event == "INTERACTION_CREATE" and self.through:
            guild_id = str(next(self.through) << 22)
        if event == "INTERACTION_CREATE" and self.as_guest:
            data["authorizing_integration_owners"] = {"1": data["member"]["user"]["id"]}
        await super().dispatch(event, data, guild_id)

    def _callback(self, token, body, files):
        try:
            return super()._callback(token, body, files)
        except ApiError as error:
            if error.code == 10062 and body["type"] not in DEFERRALS:
                self.too_late.add(token)
            raise

    def recover(self):
        self._faults.clear()

    def statuses(self, result):
        """Of each request made with this interaction's token."""
        return [request["status"] for request in self.requests if result.payload["token"] in request["path"]]

    async def until(self, condition, timeout=PATIENCE):
        return await super().until(condition, timeout)

    async def answered(self, *results):
        """Wait for each one's last word, which after a deferral is not its first."""

        def finished(result):
            said = result.acknowledged and not result.pending and not (result.deferred and result.text == "✓ Done.")
            return said or result.payload["token"] in self.too_late

        assert await self.until(lambda: all(map(finished, results))), results
        return results[0]


def refused(result):
    return "🚫" in result.text


def is_board(message):
    return "b.me" in str(message) and not message["flags"] & EPHEMERAL


def balance(result):
    return int(re.findall(r"(\d+)/10", result.text)[-1])


@dataclass
class Game:
    """Ada Voss, played by `discord.user`. Each change carries a mark of its own, by which it can be traced."""

    discord: Discord
    channel: dict
    sent: dict = field(default_factory=dict)
    _marks = itertools.count(1)

    async def send(self, command, options=None, *, user=None):
        return await self.discord.slash(command, options, user=user, channel=self.channel, wait=False)

    async def ask(self, command, options=None, *, user=None):
        return await self.discord.answered(await self.send(command, options, user=user))

    async def gm(self, command, options=None):
        return await self.ask(command, options, user=self.discord.admin)

    async def marked(self, command, marked_option, options, user=None):
        mark = f"mark{next(self._marks)}x"
        self.sent[mark] = result = await self.send(command, options | {marked_option: mark}, user=user)
        return result

    async def immunity(self):
        return await self.marked("plot-immunity", "hazard", {"through": "Nanotech"})

    async def theme(self):
        return await self.marked("theme", "description", {"theme": "Comprehension"})

    async def complication(self):
        return await self.marked("take-complication", "description", {"level": "moderate"})

    async def gift(self, amount):
        return await self.marked("gm twists", "reason", {"character": "Ada", "amount": amount}, self.discord.admin)

    async def scene(self):
        return await self.marked("scene", "title", {}, self.discord.admin)

    async def twists(self):
        return balance(await self.ask("twists"))

    def public(self):
        """But for the board, which repeats what others say."""
        return [message_text(message) for message in self.discord.history(self.channel) if not is_board(message)]

    def announcements(self, result):
        """The public messages about one change."""
        mark = next(mark for mark, sent in self.sent.items() if sent is result)
        return [text for text in self.public() if mark in text]


class Rig:
    def __init__(self, discord, url, folder):
        self.discord, self.url, self.folder = discord, url, folder
        self.bots = []

    @property
    def log(self):
        return "".join(bot.log for bot in self.bots)

    async def launch(self, shard=None, **options):
        env = {"DATABASE_URL": self.url, "COMMANDS_PER_MINUTE": "0", "TMPDIR": str(self.folder)}
        # The checkout that these tests are in, whichever one is installed.
        env["PYTHONPATH"] = __file__.rpartition("/tests/")[0]
        shard_ids = None if shard is None else [shard]
        bot = await self.discord.launch(
            [sys.executable, "-m", "bot"], env=env, cwd=self.folder, shard_ids=shard_ids, timeout=PATIENCE, **options
        )
        self.bots.append(bot)
        return bot

    async def launch_together(self):
        """One process for each shard."""
        return await asyncio.gather(*map(self.launch, range(self.discord.shards)))

    async def game(self, guild=None):
        """In session, with 8 Twists."""
        game = Game(self.discord, self.discord.add_channel("table", guild))
        await game.gm("game create", {"name": "Tides"})
        await game.ask("character import", {"file": ("ada.txt", ADA.encode())})
        await game.gm("session start")
        return game


@asynccontextmanager
async def rigged(url, folder, shards=1):
    async with Discord(shards) as discord:
        yield Rig(discord, url, folder)
