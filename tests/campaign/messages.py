"""The campaign's public cards: posting them as the answers to commands would, and checking that they stay true."""

import time
from dataclasses import replace

from sqlalchemy import select

from bot.cogs.shared import receipts
from bot.cogs.shared.live import draw
from engine.play.board import live_cards
from engine.play.receipt import Receipt
from engine.records import events
from engine.records.base import Who, parts
from engine.records.conflicts import Conflict
from engine.records.rows import Effect, Offer, Peril, Plot, Seat, Session
from engine.records.rows.projects import Project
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


class Cards:
    def __init__(self, world, discord):
        self.world, self.discord = world, discord
        # The messages that must be kept true, each with the latest session when it was posted.
        self.live, self.known, self.seen = {}, set(), len(world.game.actions)
        self.as_posted = {}
        query = select(tables.channel.c.game_id).filter_by(id=world.channel)
        self.game_id = world.run(world.database.read(lambda connection: connection.scalar(query)))

    def fresh(self, subject):
        return draw(self.world.look(live_cards.view(subject)))

    def things(self):
        world = self.world
        yield Subject(Shown.STATUS, str(world.channel))
        yield from (Subject(Shown.BOARD, str(row.number)) for row in world.rows(Session) if not row.ended_at)
        yield from (Subject(Shown.CONFLICT, row.id) for row in world.rows(Conflict) if not row.secret)
        yield from (Subject(Shown.OFFER, row.id) for row in world.rows(Offer))
        yield from (Subject(Shown.PROJECT, row.id) for row in world.rows(Project))
        yield from dict.fromkeys(Subject(Shown.CUTSCENE, row.cutscene_id) for row in world.rows(Peril))

    def receipt(self, action):
        """From the game as the campaign read it, and not by way of what is under test."""
        world = self.world
        effect_id = action.event.effect_id if isinstance(action.event, events.ThemeUsed | events.Saved) else None
        undone = any(later.undoes == action.id for later in world.game.actions)
        overruled = any(row.id == effect_id and row.state == "overruled" for row in world.rows(Effect))
        plot_id = getattr(action.event, "plot_id", None)
        ruled_on = any(row.id == plot_id and row.state != "proposed" for row in world.rows(Plot))
        people = {seat.id: seat.name for seat in world.rows(Seat)}
        return receipts.card(Receipt(action, people, undone, overruled=overruled, ruled_on=ruled_on))

    def new(self):
        """The last step's cards, with the turn that each was drawn at. Now and then a thing is called up again."""
        world = self.world
        actions, self.seen = world.game.actions[self.seen :], len(world.game.actions)
        self.as_posted |= {action.id: action for action in actions}
        things = list(self.things())
        again = {subject for subject in things if actions and world.step % 23 == len(subject.kind)}
        wanted = [subject for subject in things if subject in again or subject not in self.known]
        self.known = set(things)
        cards = [
            (self.receipt(action), action.number)
            for action in actions
            if not (action.secret or isinstance(action.event, ON_A_CARD))
        ]
        cards += [(self.fresh(subject), None) for subject in wanted]
        return [(card, turn) for card, turn in cards if card.shows]

    async def post(self, live, cards):
        channel, latest = self.world.channel, max((row.number for row in self.world.rows(Session)), default=0)
        for card, turn in cards:
            message = self.discord.add(channel, card=card)
            message.subject, self.live[message] = card.shows, latest
            live.posted(self.game_id, Posted(message.id, channel, card.shows), card, time.monotonic(), turn)
        await live.flush()

    def _may_say(self, action):
        """A reveal names the NPC in the log, but a receipt that is already posted may go on saying "Someone"."""
        as_posted = self.as_posted[action.id]
        was_revealed = as_posted != action and any(who.hidden_id for who in parts(as_posted.event, Who))
        return [self.receipt(one).text for one in ([action, as_posted] if was_revealed else [action])]

    def check(self):
        world = self.world
        actions = {action.id: action for action in world.game.actions}
        latest, live_subjects = max((row.number for row in world.rows(Session)), default=0), []
        for message, session in list(self.live.items()):
            subject, card = message.subject, message.card
            going_on = any(
                button.label in ("Resolve", "Accept", "Save", "Me") for row in card.controls for button in row
            )
            if not card.shows:
                assert any(word in card.text[0] for word in ("undone", "newer card")), card
                assert not card.controls
                del self.live[message]
            elif session < latest - 1 and not going_on:
                del self.live[message]
            elif subject.kind is Shown.RECEIPT:
                assert card.text in self._may_say(actions[subject.ref])
            else:
                assert replace(card, pin=False) == replace(self.fresh(subject), pin=False)
                live_subjects.append(subject)
                world.tally["live cards checked"] += 1
        assert len(live_subjects) == len(set(live_subjects)), "a thing has one live card"
