"""A real game and its model, side by side."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from engine.play import games
from engine.play.caller import Caller, Person
from engine.play.runner import Runner
from engine.records.actions import Archive
from engine.records.conflicts import Conflict
from engine.records.kinds import ROW_KINDS
from engine.records.rows import Channel, Character, Effect, Offer, Origin, Peril, Plot, Seat
from engine.rules import Refusal
from engine.store import games as stored_games
from engine.store import log
from tests.campaign import checks, places
from tests.campaign.model import Illegal, Model

GUILD = 1
# They are of whichever channel the game is in.
THREADS = (500_001, 500_002)
PRIVATE_THREAD = THREADS[1]
# These, and undoing them, change what earlier actions say.
AMENDING = ("NpcRevealed", "NoteEdited", "NoteRemoved", "NoteRevealed")
BEGINNING = datetime(2026, 1, 1, tzinfo=UTC)


def letters(number):
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")


def marker(user):
    """In every text that this user writes, so that an erasure can be searched for leftovers."""
    return f"zq{letters(user)}qz"


def person(user):
    return Person(770_000_000_000_000_000 + user, f"User {marker(user)}")


def caller(user, channel=1, *, manager=False, minutes=0):
    return Caller(person(user), GUILD, channel, BEGINNING + timedelta(minutes=minutes), manager=manager)


class NothingToPick(Exception):
    pass


@dataclass(eq=False)
class Deed:
    """One action of the game. `rule` does it to a model."""

    name: str
    user: int
    as_gm: bool
    action: object
    rule: object
    rows_before: tuple
    channel: int
    sealed: bool = False
    undone: bool = False
    # Whether someone was away, if the action was to change that.
    away_before: dict = field(default_factory=dict)


class World:
    def __init__(self, database, run):
        self.database, self.runner, self.run = database, Runner(database), run
        self.users, self.channel, self.step = [1, 2, 3, 4], 1, 0
        self.ids, self.deeds, self.story, self.tally = {}, [], [], Counter()
        self.doing, self.random, self.retyped_at = "", None, 0
        self.guild, self.days, self.in_private_thread = GUILD, 0, set()
        # Acting brings someone back for good, even if it is undone, so this is kept apart from the model's replay.
        self.away = set()
        # Whoever took this step, and what the bot would tell its outbox of it.
        self.last_actor, self.to_tell = None, []
        self.secrets, self.once_public = set(), set()
        self.model = Model(gms={1})
        self.base = deepcopy(self.model)
        self.call(1, games.create(self.text(1), False))
        self.game = self.read()

    @property
    def now(self):
        return BEGINNING + timedelta(days=self.days, minutes=self.step)

    def call(self, user, use_case, channel=None, *, manager=False):
        who = replace(
            caller(user, channel or self.channel, manager=manager),
            guild_id=self.guild,
            at=self.now,
            parent_id=self.channel if channel in THREADS else None,
            in_private_thread=channel == PRIVATE_THREAD,
        )
        outcome = self.run(self.runner.run(use_case, who))
        if outcome.error:
            raise outcome.error
        self.to_tell += [(game_id, who.person.user_id) for game_id in outcome.games_to_tell]
        if outcome.action:
            self.last_actor = user
            self.away.discard(user)
            if who.in_private_thread:
                self.in_private_thread.add(user)
        return outcome.result

    def look(self, use_case):
        """For a check, and not as a move."""
        return self.call(self.users[0], use_case)

    def read(self, channel=None, known=()):
        """The game as stored. It is read after every step, so the `known` start of its log is not read again."""

        def whole(connection):
            ledger = stored_games.open_here(connection, channel or self.channel, None, lock=False).with_secrets
            rows = []
            for kind in (*ROW_KINDS, Channel):
                rows += sorted(ledger.find(kind), key=lambda row: (getattr(row, "turn", 0), row.key))
            later = log.page(ledger, 10_000, edge=known[-1].number if known else None, newer=True)
            return Archive(tuple(rows), (*known, *(one.action for one in later)))

        return self.run(self.database.read(whole))

    def rows(self, kind):
        return [row for row in self.game.rows if type(row) is kind]

    def row(self, kind, key):
        return next(row for row in self.rows(kind) if row.id == self.ids[kind, key])

    def named(self, kind, key):
        return None if key is None else f"id:{self.ids[kind, key]}"

    def key_of(self, real_id):
        return next((key for (_, key), found in self.ids.items() if found == real_id), None)

    def user_of(self, seat):
        """An erased seat no longer says whose it was, so that is noted beforehand."""
        if seat.user_id:
            return seat.user_id - person(0).user_id
        return next(key for (kind, key), found in self.ids.items() if kind is Seat and found == seat.id)

    def text(self, user):
        return f"Words {marker(user)} {letters(self.step)}"

    def pick(self, things, likely=None):
        """Mostly one that is `likely` to work."""
        things = list(things)
        if likely and self.random.random() < 0.85:
            things = list(filter(likely, things))
        if not things:
            raise NothingToPick
        return self.random.choice(things)

    def gm(self):
        user = self.pick(self.users, lambda user: user in self.model.gms)
        return user, user in self.model.gms

    def player(self, hero):
        """Someone who tries to act for a character, and whether they may."""
        one = self.model.cast.get(hero)
        owner = one.owner if one and not one.npc else None
        user = self.pick(self.users, lambda user: user == owner or user in self.model.gms)
        if owner in self.users and self.random.random() < 0.5:
            user = owner
        return user, user == owner or user in self.model.gms

    def attempt(self, user, allowed, use_case, rule, *, sure=True, **where):
        """Do it in both. Unless the model is `sure`, it knows only some of the grounds for refusing."""
        expected, verdict = deepcopy(self.model), None if allowed else "not allowed"
        try:
            rule(expected)
        except Illegal as why:
            verdict = verdict or str(why)
        before, as_gm = self.game, user in self.model.gms
        result = self.submit(user, use_case, verdict, sure, **where)
        if result is None:
            return None
        arrive = places.arrivals(self.model, expected, where.get("channel"))
        whole = self._bind(before, lambda model: (rule(model), arrive(model)))
        channel = where.get("channel") or self.channel
        self.deeds.append(Deed(self.doing, user, as_gm, self.game.actions[-1], whole, before.rows, channel))
        self.deeds[-1].rule(self.model)
        self.tally[self.doing] += 1
        return result

    def submit(self, user, use_case, verdict, sure, **where):
        """The result, or None for a refusal. Any other exception fails the test."""
        before = self.game
        try:
            result = self.call(user, use_case, **where)
        except Refusal as refusal:
            self.story.append(f"{self.step}: {user} {self.doing}, refused: {refusal}")
            assert verdict or not sure, "the model allows it"
            assert self.read(known=before.actions) == before, "a refusal changed something"
            self.tally["refused"] += 1
            return None
        self.game = self.read(known=before.actions)
        self.story.append(f"{self.step}: {user} {self.doing}: {self.game.actions[-1].event}")
        assert not verdict, "the model refuses it"
        assert self.game.actions[:-1] == before.actions, "each change appends one action"
        event = self.game.actions[-1].event
        if getattr(event, "kind", None) in AMENDING or type(event).__name__ in AMENDING:
            self.game = self.read()
        checks.can_be_told(self, result)
        self.tally[type(self.game.actions[-1].event).__name__] += 1
        return result

    def _bind(self, before, rule):
        """Learn the new rows' ids. A conflict's Effects are taken as they come: its arithmetic has its own tests."""
        known = {(type(row), row.key) for row in before.rows}
        new = [row for row in self.game.rows if (type(row), row.key) not in known]
        blows = {}
        for row in new:
            if isinstance(row, Effect) and row.origin is Origin.CONFLICT:
                continue
            if isinstance(row, Character | Effect | Offer | Plot | Conflict | Peril):
                self.ids[type(row), self.step] = row.key[0]
        fallout = [row for row in new if isinstance(row, Effect) and row.origin is Origin.CONFLICT]
        for place, row in enumerate(
            sorted(fallout, key=lambda row: (self.key_of(row.character_id), row.level, row.kind))
        ):
            self.ids[Effect, (self.step, place)] = row.id
            blows[self.step, place] = (self.key_of(row.character_id), row.level.value, row.kind == "complication")
        in_secret = any(row.secret for row in fallout)

        def whole(model):
            rule(model)
            for key, blow in blows.items():
                model.place(key, *blow, secret=in_secret)

        return whole

    def replay(self):
        """The game as it would be had the undone actions never happened. Each that stands must still be legal."""
        self.model = deepcopy(self.base)
        for deed in self.deeds:
            if not (deed.undone or deed.sealed):
                deed.rule(self.model)

    def seal(self):
        """Nothing so far can be undone any more."""
        self.base = deepcopy(self.model)
        for deed in self.deeds:
            deed.sealed = True
