"""The campaign's public messages, kept live by the real mechanism on a stand-in for Discord."""

import asyncio
import time
from dataclasses import dataclass, replace
from itertools import count
from types import SimpleNamespace

from sqlalchemy import select

from bot.cogs.shared import receipts
from bot.cogs.shared.live import draw
from bot.runtime.admission import InFlight
from bot.runtime.live import LiveCards
from bot.ui import Card
from engine.play.board import live_cards
from engine.play.receipt import Receipt
from engine.records import events
from engine.records.conflicts import Conflict
from engine.records.rows import Effect, Offer, Peril, Plot, Seat, Session
from engine.records.subjects import Posted, Shown, Subject
from engine.store import tables

# They show on their thing's card, and get no receipt.
ON_A_CARD = (
    events.ConflictOpened,
    events.ConflictStep,
    events.ConflictResolved,
    events.Described,
    events.BadLuckOffered,
)
ON_A_CARD += (events.CutsceneOpened, events.SessionStarted)


@dataclass
class Message:
    card: Card
    subject: Subject
    session: int
    over: bool = False

    async def edit(self, card):
        self.card = card


class Messages:
    def __init__(self, world):
        self.world, self.channel, self.ids = world, None, count(1)
        self.restart()

    def restart(self):
        """As after a kill: whatever the last step changed has not been drawn."""
        if old := getattr(self, "live", None):
            for task in old.close():
                task.cancel()
        client = SimpleNamespace(get_partial_messageable=lambda _: SimpleNamespace(get_partial_message=self.message))
        self.live = LiveCards(
            client, self.world.runner, lambda _: True, draw, lambda card, editing: {"card": card}, InFlight()
        )
        self.live.pause = self.live.limit.window = 0

    def message(self, message_id):
        return self.messages[message_id]

    def post(self, card, turn=None):
        message_id, latest = next(self.ids), max((row.number for row in self.world.rows(Session)), default=0)
        self.messages[message_id] = Message(card, card.shows, latest)
        self.live.posted(self.game_id, Posted(message_id, self.channel, card.shows), card, time.monotonic(), turn)

    def fresh(self, subject):
        return draw(self.world.look(live_cards.view(subject)))

    def things(self):
        world = self.world
        yield Subject(Shown.STATUS, str(self.channel))
        yield from (Subject(Shown.BOARD, str(row.number)) for row in world.rows(Session) if not row.ended_at)
        yield from (Subject(Shown.CONFLICT, row.id) for row in world.rows(Conflict))
        yield from (Subject(Shown.OFFER, row.id) for row in world.rows(Offer))
        yield from dict.fromkeys(Subject(Shown.CUTSCENE, row.cutscene_id) for row in world.rows(Peril))

    def receipt(self, action):
        """From the game as the campaign read it, and not by way of what is under test."""
        world, effect_id = self.world, getattr(action.event, "effect_id", None)
        undone = any(later.undoes == action.id for later in world.game.actions)
        overruled = any(row.id == effect_id and row.state == "overruled" for row in world.rows(Effect))
        plot_id = getattr(action.event, "plot_id", None)
        ruled_on = any(row.id == plot_id and row.state != "proposed" for row in world.rows(Plot))
        people = {seat.id: seat.name for seat in world.rows(Seat)}
        return receipts.card(Receipt(action, people, undone, overruled=overruled, ruled_on=ruled_on))

    async def _post_new(self, cards):
        for card, turn in cards:
            self.post(card, turn)
        await self.live.flush()

    async def _rest(self):
        for game_id in await live_cards.behind(self.world.runner):
            if game_id == self.game_id:
                self.live.wake(game_id)
        while self.live.workers:
            await asyncio.gather(*(task for _, task in self.live.workers.values()))
        await self.live.flush()

    def after_step(self):
        world = self.world
        if self.channel != world.channel:
            # The first step, or an import.
            self.channel, self.messages, self.known, self.seen = world.channel, {}, set(), len(world.game.actions)
            query = select(tables.channel.c.game_id).filter_by(id=self.channel)
            self.game_id = world.run(world.database.read(lambda connection: connection.scalar(query)))
        actions, self.seen = world.game.actions[self.seen :], len(world.game.actions)
        things = list(self.things())
        wanted = [subject for subject in things if subject not in self.known or world.step % 23 == len(subject.kind)]
        self.known = set(things)
        cards = [
            (self.receipt(action), action.number)
            for action in actions
            if not (action.secret or isinstance(action.event, ON_A_CARD))
        ]
        cards += [(self.fresh(subject), None) for subject in wanted]
        if world.step % 17 == 0:
            self.restart()
            world.tally["restart"] += 1
        world.run(self._post_new([(card, turn) for card, turn in cards if card.shows]))
        world.run(self._rest())
        self.check()

    def check(self):
        world = self.world
        actions = {action.id: action for action in world.game.actions}
        latest, live_subjects = max((row.number for row in world.rows(Session)), default=0), []
        for message in [message for message in self.messages.values() if not message.over]:
            subject, card = message.subject, message.card
            going_on = any(
                button.label in ("Resolve", "Accept", "Save", "Me") for row in card.controls for button in row
            )
            if not card.shows:
                assert any(word in card.text[0] for word in ("undone", "newer card")), card
                assert not card.controls
                message.over = True
            elif message.session < latest - 1 and not going_on:
                message.over = True
            elif subject.kind is Shown.RECEIPT:
                assert card.text == self.receipt(actions[subject.ref]).text
            else:
                assert replace(card, pin=False) == replace(self.fresh(subject), pin=False)
                live_subjects.append(subject)
                world.tally["live cards checked"] += 1
        assert len(live_subjects) == len(set(live_subjects)), "a thing has one live card"
