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
WITHOUT_PAUSES = "import bot.runtime.live, bot.__main__; bot.runtime.live.PAUSE = 0.02; bot.__main__.main()"


class Discord(FakeDiscord):
    """`through` names the shard for each interaction, so that two processes can race for one game.

    With `as_guest`, interactions come from a user's own install of the bot.
    """

    def __init__(self, shards):
        super().__init__(spec=spec_from_env(), shards=shards)
        self.through = None
        # For the next interaction alone, so that races in several games can overlap.
        self.next_shard = None
        self.as_guest = False
        self.too_late = set()
        self._noticed = asyncio.Event()

    async def dispatch(self, event, data, guild_id=None):
        if event == "INTERACTION_CREATE" and self.through:
            guild_id = str(next(self.through) << 22)
        if event == "INTERACTION_CREATE" and self.next_shard is not None:
            guild_id, self.next_shard = str(self.next_shard << 22), None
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

    def _post(self, channel_id, body, files):
        if body.get("content"):
            self._noticed.set()
        return super()._post(channel_id, body, files)

    async def next_notice(self):
        """Wake as soon as one has arrived, which is before the bot can note that it has."""
        self._noticed.clear()
        await asyncio.wait_for(self._noticed.wait(), PATIENCE)

    def recover(self):
        self._faults.clear()

    def statuses(self, result):
        """Of each request made with this interaction's token."""
        return [request["status"] for request in self.requests if result.payload["token"] in request["path"]]

    async def until(self, condition, timeout=PATIENCE):
        return await super().until(condition, timeout)

    @staticmethod
    def has_arrived(result):
        """Whether the bot has had its last word, which after a deferral is not its first."""
        return result.acknowledged and not result.pending and not (result.deferred and result.text == "✓ Done.")

    def is_answered(self, result):
        return self.has_arrived(result) or result.payload["token"] in self.too_late

    async def answered(self, *results):
        assert await self.until(lambda: all(map(self.is_answered, results))), results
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

    async def press(self, message, label, user=None, values=None):
        pressed = await self.discord.click(message, label=label, values=values, user=user, wait=False)
        return await self.discord.answered(pressed)

    async def fill(self, message, label, answers, user=None):
        form = await self.press(message, label, user)
        return await self.discord.answered(await self.discord.submit(form, answers, wait=False))

    def at(self, channel):
        return Game(self.discord, channel, self.sent)

    def boards(self):
        return [message for message in self.discord.history(self.channel) if is_board(message)]

    def notices(self):
        return [message for message in self.discord.history(self.channel) if message["content"]]

    def phone(self, user=None):
        """The notifications that someone has had from this channel, without their links."""
        return [text.partition(" [Open]")[0] for text in self.discord.phone(user or self.discord.user, self.channel)]

    def told_in_private(self, words, user=None):
        """The private messages to someone, or to the GM, that have these words."""
        theirs = self.discord.history(self.channel, user or self.discord.admin)
        return [message_text(one) for one in theirs if one["flags"] & EPHEMERAL and words in message_text(one)]

    def public(self):
        """The cards, but for the board, which repeats what others say."""
        cards = [message for message in self.discord.history(self.channel) if not message["content"]]
        return [message_text(card) for card in cards if not is_board(card)]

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

    async def launch(self, shard=None, *, quick=False, **options):
        """A `quick` bot hardly pauses between two redraws."""
        env = {"DATABASE_URL": self.url, "COMMANDS_PER_MINUTE": "0", "TMPDIR": str(self.folder)}
        # The checkout that these tests are in, whichever one is installed.
        env["PYTHONPATH"] = __file__.rpartition("/tests/")[0]
        shard_ids = None if shard is None else [shard]
        argv = [sys.executable, "-c", WITHOUT_PAUSES] if quick else [sys.executable, "-m", "bot"]
        bot = await self.discord.launch(
            argv, env=env, cwd=self.folder, shard_ids=shard_ids, timeout=PATIENCE, **options
        )
        self.bots.append(bot)
        return bot

    async def launch_together(self):
        """One process for each shard."""
        return await asyncio.gather(*map(self.launch, range(self.discord.shards)))

    async def game(self, guild=None, *, in_session=True):
        """A session starts with 8 Twists."""
        game = Game(self.discord, self.discord.add_channel("table", guild))
        await game.gm("game create", {"name": "Tides"})
        await game.ask("character import", {"file": ("ada.txt", ADA.encode())})
        if in_session:
            await game.gm("session start")
        return game


@asynccontextmanager
async def rigged(url, folder, shards=1):
    async with Discord(shards) as discord:
        yield Rig(discord, url, folder)
