"""One run of an errand, step by step, with the database checked after each step.

A run is either `Interrupted` by kills, or `Raced` by copies of its own presses.
"""

import asyncio
import copy
import itertools
from collections import Counter

from tests.faults.audit import eventually, query
from tests.faults.rig import is_board, refused
from tests.loopback import message_text, walk

RACERS = 4
_marks = itertools.count(1)
# A mark has no digits, which would be read as scores in an opponent's name.
_SPELLED = str.maketrans("0123456789", "abcdefghij")


class CutOff(Exception):
    """A change was saved, but a kill took the card that the next step needs."""


def control(message, label):
    """The first button or menu with this label."""
    parts = (part for part in walk(message["components"]) if label in (part.get("label"), part.get("placeholder")))
    return next(parts, None)


def _card_of(result):
    """After a deferral, a new card comes as a follow-up."""
    return result.followups[-1] if result.deferred and result.followups else result.message


class Run:
    """A step is given as a function that sends it, since it may be sent more than once.

    A subclass has `change`, for a step that is logged, and `_answer`, for any other.
    """

    def __init__(self, rig, game):
        self.rig, self.game, self.discord = rig, game, rig.discord
        self.gm, self.player = rig.discord.admin, rig.discord.user
        self.mark = f"errand{next(_marks)}x".translate(_SPELLED)
        self.rows, self._watched = [], []

    async def watch(self, *statements):
        """Name the rows that the errand changes. `{mark}` and `{game}` stand for what finds this run's."""
        game = f"game_id = (SELECT game_id FROM channel WHERE id = {self.game.channel['id']})"
        self._watched = [statement.format(mark=f"LIKE '%{self.mark}%'", game=game) for statement in statements]
        self.rows, _ = await self._read([])

    def command(self, user, name, options=None):
        return lambda: self.game.send(name, options, user=user)

    def button(self, user, message, label, values=None):
        """It is pressed on the message as it is now, as by a client that misses later edits."""
        stale = copy.deepcopy(message)
        pressed = control(stale, label)
        assert pressed, f"there is no {label} on {message_text(stale)!r}"
        return lambda: self.discord.click(stale, custom_id=pressed["custom_id"], values=values, user=user, wait=False)

    async def form(self, user, message, label, answers):
        press = self.button(user, message, label)
        # A form can't follow a deferral, so a slow bot asks for another press.
        while (shown := await self._answer(press)).deferred:
            assert not refused(shown), shown.text
        return lambda: self.discord.submit(shown, answers, wait=False)

    async def look(self, send):
        """Returns the card."""
        result = await self._answer(send)
        assert not refused(result), result.text
        return _card_of(result)

    async def card(self, user, label):
        """The latest of this run's cards that has this control, once there is one."""

        def found():
            cards = reversed(self.discord.history(self.game.channel, user))
            return next((one for one in cards if self.mark in message_text(one) and control(one, label)), None)

        assert await self._until(found), f"no card of {self.mark} has {label}"
        return found()

    async def keep_live(self, user, message, label):
        """A kill can come before a new card is stored, and then only a press makes it live. This must open a form."""
        stored = f"SELECT 1 FROM card WHERE message_id = {message['id']}"
        await eventually(self.rig.url, stored, lambda: self._answer(self.button(user, message, label)))

    async def pinged(self, user, *words):
        """Wait for the notice. Once its wait is answered it would no longer be owed."""

        def told():
            return [text for text in self.game.phone(user) if all(word in text for word in words)]

        assert await self._until(told), f"a notice was lost: {words} is not in {self.game.phone(user)}"

    async def _until(self, condition):
        return await self.discord.until(condition)

    async def _read(self, results):
        """The watched rows, and how many times each of these interactions is in the log."""
        ids = [int(result.payload["id"]) for result in results]
        in_the_log = f"SELECT interaction_id FROM action WHERE interaction_id IN ({', '.join(map(str, [0, *ids]))})"
        logged, *found = await query(self.rig.url, in_the_log, *self._watched)
        return [tuple(row) for rows in found for row in rows], [logged.count((asked,)) for asked in ids]

    def _check(self, name, rows, expected):
        assert rows == expected, f"{name} was applied twice or by half: {self.mark} has {rows}, not {expected}"
        self.rows = rows

    def check_secret(self):
        """Call it while the run's mark is still a secret."""
        shown = [message_text(message) for message in self.discord.history(self.game.channel)]
        assert not [text for text in shown if self.mark in text], f"{self.mark} is public before its reveal"


class Kills:
    """What the runs of a storm share. `up` is set while the bot runs, and `done` counts the restarts."""

    def __init__(self, chance):
        self.up, self.done, self._chance = asyncio.Event(), 0, chance
        # While more kills are to come, changes are `held` for the next one.
        self.coming, self.held = False, []
        # How the changes fared, by name and fate, and those that were saved.
        self.tally, self.saved = Counter(), []

    async def maybe_hold(self):
        """Left alone, few changes would be in flight at a kill. Half go straight on, so that late steps get a turn."""
        if self.coming and self._chance.random() < 0.5:
            self.held.append(released := asyncio.Event())
            await released.wait()

    def release(self):
        while self.held:
            self.held.pop().set()


class Interrupted(Run):
    """A step that a kill left undone is sent again, as a person would."""

    def __init__(self, rig, game, kills):
        super().__init__(rig, game)
        self._kills = kills

    async def _until(self, condition):
        """Each restart renews the patience, since a bot that keeps being killed may send nothing that it owes."""
        while not condition():
            restarts = self._kills.done
            if not await self.discord.until(lambda restarts=restarts: condition() or self._kills.done > restarts):
                return False
        return True

    async def _try(self, send):
        """Returns once the step has its answer, or the bot has started again."""
        await self._kills.up.wait()
        restarts, result = self._kills.done, await send()
        assert await self.discord.until(lambda: self.discord.is_answered(result) or self._kills.done > restarts)
        return result

    async def _answer(self, send):
        while True:
            result = await self._try(send)
            if self.discord.has_arrived(result):
                return result

    async def change(self, name, send, leaves, *, once=True):
        """`leaves` are the watched rows after it. `once` is only for a race."""
        await self._kills.maybe_hold()
        while True:
            result = await self._try(send)
            rows, [times] = await self._read([result])
            confirmed = self.discord.has_arrived(result)
            assert not refused(result), f"{name} was refused: {result.text}"
            assert times <= 1, f"{name} is in the log {times} times"
            assert times or not confirmed, f"{name} was confirmed, and lost: {result.text}"
            self._check(name, rows, leaves if times else self.rows)
            self._kills.tally[name, "confirmed" if confirmed else "saved unanswered" if times else "not applied"] += 1
            if times:
                self._kills.saved.append(result)
                if confirmed:
                    return _card_of(result)
                await self._announced_late(name, result)
                raise CutOff

    async def _announced_late(self, name, result):
        """The game has no other player, so any card that is newer than the interaction is about it."""
        asked = int(result.payload["id"])
        [[(secret,)]] = await query(self.rig.url, f"SELECT secret FROM action WHERE interaction_id = {asked}")

        def newer():
            cards = (one for one in self.discord.history(self.game.channel) if not one["content"] and not is_board(one))
            return [card for card in cards if int(card["id"]) > asked]

        assert secret or await self._until(newer), f"{name} was saved, but never announced"


class Raced(Run):
    """`heats` counts the races by their name."""

    def __init__(self, rig, game, heats):
        super().__init__(rig, game)
        self._heats = heats

    async def _answer(self, send):
        return await self.discord.answered(await send())

    async def change(self, name, send, leaves, *, once=True):
        """What can be done only `once` is sent several times at once, and exactly one must succeed."""
        racers = await self._race(send) if once else [await send()]
        await self.discord.answered(*racers)
        rows, times = await self._read(racers)
        assert sum(times) == 1, f"{name} had {sum(times)} winners: {[racer.text for racer in racers]}"
        self._check(name, rows, leaves)
        winner = racers[times.index(1)]
        losers = [racer for racer in racers if racer is not winner]
        # A process that doesn't have the server answers with the pressed card, and then refuses.
        assert await self.discord.until(lambda: all(map(self._was_told_no, losers))), (
            f"{name} confirmed a loser: {losers}"
        )
        assert not refused(winner), f"{name} was refused, and saved"
        if once:
            self._heats[name] += 1
        return _card_of(winner)

    async def _race(self, send):
        """The racers take turns among the processes. Other steps go to the one that has the game's server."""
        racers = []
        for number in range(RACERS):
            self.discord.next_shard = number % self.discord.shards
            racers.append(await send())
        return racers

    def _was_told_no(self, result):
        return refused(result) or result.payload["token"] in self.discord.too_late
