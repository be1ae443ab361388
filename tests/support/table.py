"""People at a simulated Discord, using the real bot on a real database."""

import re

import discord
import simcord
from simcord.enums import InteractionType
from simcord.results import ResponseMessage

from bot.client import Twistkeeper
from bot.settings import Settings
from engine.play.runner import Runner
from engine.store import archive, games
from engine.store.database import Database
from tests.support.seen import Seen
from tests.support.sheets import ADA, sheet

RADIO_GROUP = 21

# The types of the messages that say that something was pinned, or that a thread was made.
_DISCORDS_OWN = (6, 18)


def _option(control, label):
    found = [one for one in control["options"] if label == one["value"]]
    found = found or [one for one in control["options"] if label in one["label"]]
    assert found, f"{label!r} is not among {[one['label'] for one in control['options']]}"
    return found[0]["value"]


class Person:
    def __init__(self, table, member, channel):
        self.table, self.member, self.channel = table, member, channel

    def at(self, channel):
        return Person(self.table, self.member, channel)

    def _seen(self, result):
        self.table.interactions += 1
        assert result.acknowledged, "the bot did not answer"
        return Seen(result)

    async def __call__(self, command, /, **options):
        given = {
            name.replace("_", "-"): getattr(value, "member", value) if isinstance(value, Person) else value
            for name, value in options.items()
        }
        return self._seen(await self.member.slash(self.channel, command, **given))

    async def does(self, command, /, **options):
        """For setting a scene: the command must succeed."""
        seen = await self(command, **options)
        assert not seen.refused, seen
        return seen

    async def suggestions(self, command, option, typed="", /, **filled):
        found = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(found) <= 25
        assert all(1 <= len(one["name"]) <= 100 and len(one["value"]) <= 100 for one in found)
        return {one["name"]: one["value"] for one in found}

    async def click(self, seen, label):
        return self._seen(await self.member.click(seen.message, label=label))

    async def click_old(self, button):
        """A button that has since gone from its card, as a phone that hasn't caught up still shows it."""
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return self._seen(
            await self.member._dispatch_interaction(InteractionType.MESSAGE_COMPONENT, self.channel, data)
        )

    async def choose(self, seen, placeholder, *labels):
        menu = next(one for one in seen.controls if one.get("placeholder", "").startswith(placeholder))
        values = [_option(menu, label) for label in labels]
        return self._seen(await self.member.select(seen.message, values, custom_id=menu["custom_id"]))

    async def submit(self, form, /, **answers):
        """Options go by part of their label. What isn't given keeps its default, as in Discord."""
        assert form.result.modal, form
        values = {}
        for key, field in form.fields.items():
            given = answers.pop(key, None)
            if "options" not in field:
                values[key] = field.get("value") or "" if given is None else given
            elif given is None:
                values[key] = [one["value"] for one in field["options"] if one.get("default")]
            else:
                values[key] = [_option(field, label) for label in ([given] if isinstance(given, str) else given)]
            if field["type"] == RADIO_GROUP:
                values[key] = next(iter(values[key]), None)
        assert not answers, f"the form has only {list(form.fields)}"
        return self._seen(await self.member.submit_modal(form.result, values))

    async def fill(self, seen, label, /, **answers):
        return await self.submit(await self.click(seen, label), **answers)

    async def more(self):
        return await self.click(await self("twists"), "More")

    async def call_up(self, words):
        return await self.choose(await self.more(), "Call up", words)

    async def imports(self, text, what="character", **options):
        return await self(
            f"{what} import", file=("sheet.txt", text.encode() if isinstance(text, str) else text), **options
        )

    async def twists(self):
        return int(re.search(r"(\d+)/10", (await self("twists")).text)[1])


def make_bot(database, **settings):
    bot = Twistkeeper(Runner(database), Settings(**{"shard_count": 1, "commands_per_minute": 0, **settings}))
    # The pauses between edits are tested on the loopback.
    bot.live.pause = bot.live.limit.window = 0
    return bot


class Env(simcord.Env):
    """Two changes to the pinned simcord, without either of which its waiting would be most of a test's time."""

    _timers = ()

    def _schedule_timer(self, record, *details):
        super()._schedule_timer(record, *details)
        self._timers = [*self._timers, record]

    async def _settle_internal(self, **options):
        # It looks whether the bot has come to rest every 50 ms.
        await super()._settle_internal(**options | {"idle": 0.002})
        # It leaves a cancelled timer on the loop, and walks all of those at each look.
        for record in self._timers:
            if record.handle.cancelled() and record.real_handle:
                record.real_handle.cancel()
        self._timers = [record for record in self._timers if not record.handle.cancelled()]


class Table:
    """A server with one channel, and `gm`, `alice` and `bob` in it."""

    def __init__(self, url, shared=None, saved=None):
        """A `shared` database is open already, and is left so. Without a `saved` game, nothing has been set up."""
        self.url, self.interactions, self._shared, self._saved = url, 0, shared, saved

    async def __aenter__(self):
        self.database = self._shared or await Database.open(self.url)
        self.env = Env(make_bot(self.database))
        await (self._start_saved() if self._saved else self._start_empty())
        return self

    async def _start_empty(self):
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.alice, self.bob = (self.person(name) for name in ("gina", "alice", "bob"))

    async def _start_saved(self):
        await self.database.write(self._saved.write_rows)
        self.guild, self.channel, members = self._saved.copy_discord(self.env)
        self.gm, self.alice, self.bob = (Person(self, member, self.channel) for member in members)
        await self.env.start()

    async def __aexit__(self, *error):
        try:
            await self.env.shutdown()
            self.env.raise_errors()
        finally:
            await self._close(self.database)

    async def _close(self, database):
        if database is not self._shared:
            await database.close()

    def person(self, name, *, manager=False):
        roles = (
            [self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))] if manager else []
        )
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    async def player(self, name, text):
        person = self.person(name)
        assert not (seen := await person.imports(text)).refused, seen
        return person

    async def thread(self, parent, name="thread"):
        made = self.env.backend.create_thread(parent.id, name, self.gm.member.id)
        await self.env.settle()
        return next(one for one in parent.threads if one.id == made.id)

    async def begin(self):
        """A game in session: alice plays Ada Voss (8 Twists), and bob plays Bo Reyes (9)."""
        await self.gm.does("game create", name="Tides")
        await self.alice.imports(ADA)
        await self.bob.imports(sheet("Bo Reyes"))
        await self.gm.does("session start")
        self.interactions = 0

    async def flush(self):
        """Store what the bot would store within a second."""
        await self.env.bot.outbox.flush()
        await self.env.bot.live.flush()

    async def restart(self, **settings):
        """A new bot on new connections. Only the database carries over."""
        old = self.database
        await self.flush()
        self.database = await type(old).open(self.url)
        await self.env.restart_bot(make_bot(self.database, **settings))
        await self._close(old)

    async def stored(self, channel=None):
        """The game as the database has it."""
        place = (channel or self.channel).id
        return await self.database.snapshot(
            lambda connection: archive.read(games.open_here(connection, place, None, lock=False))
        )

    def _public(self, channel):
        channel = channel or self.channel
        stored = (self.env.backend.get_message(channel.id, one.id) for one in channel.history())
        return [Seen(None, ResponseMessage(self.env, one)) for one in stored if one.type not in _DISCORDS_OWN]

    def posted(self, channel=None):
        """The public cards, oldest first."""
        return [seen for seen in self._public(channel) if not seen.message.content]

    def notices(self, channel=None):
        """The plain messages that ping people, oldest first."""
        return [seen for seen in self._public(channel) if seen.message.content]
