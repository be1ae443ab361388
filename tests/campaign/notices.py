"""What must hold of the notices once the bot is at rest. They are read from the messages as Discord has them."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.records.conflicts import Conflict
from engine.records.rows import Character
from tests.campaign import awaited, secrecy
from tests.campaign.world import PRIVATE_THREAD, marker, person

# By these words a line asks for something. Any other line only tells of what happened.
ASKING = {
    "approach": "needs an approach|need approaches|choose your approaches|choose an approach for",
    "goal": "goals clashed, (and|so)",
    "ready": "ready to face",
    "resolve": "agree to the stakes|the stakes are ready",
    "answer": "is offered Bad Luck:",
    "escape": "(is|are) in peril:",
    "price": "needs its price",
    "outcome": "what did the Plot",
    "time": "needs its time",
}
# These have a card of their own, to which the line must link.
LINKED = ("approach", "goal", "ready", "resolve", "answer", "escape", "time")
REMINDER = "Still waiting after a day"
# A notice that wouldn't fit in a message still mentions everyone, and says only this.
TOO_MUCH_TO_SAY = "the game has something for you"


@dataclass
class Wait:
    """How many notices may stand for a wait, and how many new ones it may have had since the bot last rested."""

    since: datetime
    notices: set
    new: int
    reminded: bool = False


def _user(user_id):
    return int(user_id) - person(0).user_id


def _need(line):
    return next((need for need, words in ASKING.items() if re.search(words, line)), None)


class Notices:
    def __init__(self, world, discord):
        self.world, self.discord = world, discord
        self.waits, self.nudges = {}, {}
        # Who took each step since the bot last rested.
        self.actors = []
        self.erased, self.users = {}, list(world.users)

    def after_step(self):
        w = self.world
        self.actors.append(w.last_actor)
        self.erased |= {user: w.now for user in self.users if user not in w.users}
        self.users = list(w.users)

    def check(self):
        self._follow_the_waits()
        self._everyone_awaited_has_one_notice()
        self._nobody_is_pinged_who_should_not_be()
        self._nothing_is_given_away()
        self.actors, self.discord.sent, self.discord.written = [], [], []

    def _follow_the_waits(self):
        w, earlier, self.waits = self.world, self.waits, {}
        nudges = {conflict.id: conflict.nudged_at for conflict in w.rows(Conflict) if conflict.nudged_at}
        nudged = {conflict_id for conflict_id, _ in nudges.items() - self.nudges.items()}
        self.nudges |= nudges
        # After a restart nobody knows who nudged, so that message can differ from the one that the kill cut off.
        assert nudged or self.discord.forgets_nonce or not any(one.lost for one in self.discord.sent), "sent twice"
        for asked in awaited.everyone(w):
            reachable = w.model.pings and asked.user not in w.away
            wait = earlier.get(asked)
            if wait and w.model.by_post and not wait.reminded and w.now - wait.since >= timedelta(days=1):
                wait.reminded, wait.notices, wait.new = True, {int(reachable)}, int(reachable)
                w.tally["reminder"] += reachable
            elif wait is None or asked.thing_id in nudged:
                wait = wait or Wait(since=w.now, notices=set(), new=0)
                wait.notices = self._owed(asked, nudged=asked in earlier) if reachable else {0}
                wait.new = max(wait.notices)
            else:
                wait.new = 0
            self.waits[asked] = wait

    def _owed(self, asked, *, nudged):
        """Nobody is told of a wait that they made. After several steps or a restart, the bot may not know who did."""
        if asked.absent or asked.user not in self.actors:
            return {1}
        return {0} if set(self.actors) == {asked.user} and not nudged else {0, 1}

    def _as_read(self, asked):
        """All that a notice says of a request."""
        absent = asked.absent and (person(asked.absent).name if asked.absent in self.world.users else "(erased)")
        return asked.user, asked.need, asked.thing_id if asked.need in LINKED else None, absent

    def _requests(self, messages):
        """Counts what these messages ask of whom."""
        found = Counter()
        for message in messages:
            for line in message.content.splitlines():
                if need := _need(line):
                    link = re.search(r"/(\d+)\)$", line)
                    thing_id = self.discord.messages[int(link[1])].subject.ref if link and need in LINKED else None
                    absent = next(iter(re.findall(">, (.+) is away:", line)), None)
                    mentioned = [user_id for user_id in message.mentions if f"<@{user_id}>" in line]
                    assert mentioned, line
                    found.update((_user(user_id), need, thing_id, absent) for user_id in mentioned)
        return found

    def _everyone_awaited_has_one_notice(self):
        """A lost message is the one repeat that a kill may cause, so another must stand beside it."""
        fewest, most, new = Counter(), Counter(), Counter()
        for asked, wait in self.waits.items():
            fewest[self._as_read(asked)] += min(wait.notices)
            most[self._as_read(asked)] += max(wait.notices)
            new[self._as_read(asked)] += wait.new
        notices = [message for message in self.discord.messages.values() if message.content and not message.lost]
        standing, sent = self._requests(notices), self._requests(one for one in self.discord.sent if not one.lost)
        texts = "\n".join(message.content for message in notices if message in self.discord.written)
        summed_up = {_user(user_id) for one in notices if TOO_MUCH_TO_SAY in one.content for user_id in one.mentions}
        untold = [request for request in fewest - standing if request[0] not in summed_up]
        assert not untold, f"awaited without a notice\n{texts}"
        assert not standing - most, f"asked twice, or no longer awaited\n{texts}"
        assert not sent - new, f"asked again\n{texts}"
        assert sum(REMINDER in message.content for message in self.discord.sent if not message.lost) <= 1
        self.world.tally.update(f"notice {need}" for _, need, _, _ in sent)
        self.world.tally["notice of someone away"] += any(absent for *_, absent in sent)

    def _nobody_is_pinged_who_should_not_be(self):
        w = self.world
        for message in self.discord.sent:
            pinged = set(map(_user, message.notified))
            assert pinged <= (set(w.users) - w.away if w.model.pings else set()), message.content
            if message.channel_id == PRIVATE_THREAD:
                assert pinged <= w.in_private_thread, message.content
        pings = Counter((message.channel_id, message.content) for message in self.discord.sent if not message.lost)
        assert max(pings.values(), default=1) <= len(self.actors), "one change is told of once"

    def _nothing_is_given_away(self):
        """A notice may go on telling of what happened to an NPC before it was hidden, but not ask about them."""
        hidden_npcs = [row.name for row in self.world.rows(Character) if row.hidden]
        for message in self.discord.written:
            secrecy.assert_none_in(self.world, repr(message.card or message.content))
            for line in filter(_need, message.content.splitlines()):
                self.world.tally["notice about a hidden NPC"] += "Someone" in line
                assert not [name for name in hidden_npcs if name in line], line
        for user, erased_at in self.erased.items():
            for message in self.discord.messages.values():
                if not message.lost and erased_at - message.at < timedelta(days=14):
                    assert marker(user) not in message.content
                    assert person(user).user_id not in message.mentions
