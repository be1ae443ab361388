"""What goes with every answer, whatever its feature: pings, the pressed card, and tracking the cards that were sent."""

from dataclasses import replace
from functools import partial

import discord

from bot.runtime import interactions, invite
from bot.runtime.delivery import Delivery, Sent, cards_of
from bot.runtime.drafts import NOTHING
from bot.runtime.interactions import Interaction
from bot.runtime.routing import BUTTONS, Click
from bot.ui import Card, CustomId, Form, Menu, Place, here, note
from bot.ui.custom_ids import AGAIN
from engine.play.board import turns
from engine.play.board.live_cards import view as view_of
from engine.play.board.live_cards import warn_once
from engine.play.shared.visits import Visit
from engine.records.subjects import Posted, Shown, Subject
from engine.rules import Refusal


async def _drawn_again(interaction: Interaction, custom_id: CustomId) -> Card:
    again = replace(custom_id, tag=AGAIN)
    fields = {name: getattr(again, name) for name in CustomId.__match_args__}
    use_case, show = BUTTONS[again.action](Click(**fields, interaction=interaction, typed=NOTHING))
    reply = show(await use_case(interaction.client.runner, interactions.caller(interaction)))
    assert not isinstance(reply, Form)
    return here(cards_of(reply)[0])


class Following:
    def __init__(self, interaction: Interaction, visit: Visit) -> None:
        self._interaction, self._visit, self._bot = interaction, visit, interaction.client
        self._source, self._channel_id = interaction.message, interaction.channel_id or 0
        self._private = bool(self._source and self._source.flags.ephemeral)
        self._buttons = interactions.custom_ids(self._source)
        self._pressed = None if self._private else self._bot.subject_of(self._buttons, self._channel_id)
        self._edited: Subject | None = None

    async def arrange(self, cards: list[Card]) -> list[Card]:
        """The cards to send, with any that replaces the pressed message first."""
        visit, live_cards = self._visit, self._bot.live
        visible = self._bot.is_in(self._interaction.guild_id or 0) and self._interaction.app_permissions.view_channel
        if visit.game_id and live_cards.unreachable.heard_from(self._channel_id, visible=visible):
            live_cards.wake(visit.game_id)
        self._edited = next((card.shows for card in cards if card.place is Place.LIVE), None)
        if self._channel_id in live_cards.unreachable:
            # Its live card can't catch up, so the table gets a new one.
            cards = [replace(card, place=Place.NEW) if self._elsewhere(card) else card for card in cards]
        cards = [card for card in cards if not self._elsewhere(card)]
        for place, card in enumerate(cards):
            if card.shows and card.shows.kind is Shown.RECEIPT and not card.private and visit.action:
                cards[place] = replace(card, pings=card.pings or visit.affected)
                break
        cards = [card if visit.pings else replace(card, pings=()) for card in cards]
        replacing = [card for card in cards if card.place is not Place.NEW and card.private == self._private]
        if not replacing and (own := await self._pressed_card(alone=not cards)):
            replacing = [own]
        if self._edited and not self._private:
            # The card itself answers a public press, and there is no private panel to bring up to date.
            cards = [card for card in cards if not (card.private and card.place is Place.HERE)]
        return [*replacing, *(card for card in cards if card not in replacing)] if self._source else cards

    def _elsewhere(self, card: Card) -> bool:
        return card.place is Place.LIVE and card.shows != self._pressed

    async def _pressed_card(self, *, alone: bool) -> Card | None:
        """A press can always update its own card, so it does where nothing else could."""
        source, visit, live_cards = self._source, self._visit, self._bot.live
        again = next((button for button in self._buttons if button.tag == AGAIN), None)
        try:
            if source and again and (alone or (visit.action and not live_cards.private.has(visit.game_id, source.id))):
                return await _drawn_again(self._interaction, again)
            if source and self._pressed and visit.game_id and self._channel_id in live_cards.unreachable:
                view = await view_of(self._pressed)(self._bot.runner, interactions.caller(self._interaction))
                card = None if view is None else here(live_cards.draw(view))
                return None if card is None or live_cards.shows(source.id, card) else card
        except Refusal:
            pass
        return None

    async def finish(self, delivery: Delivery) -> None:
        """Once the answer is out."""
        visit, source, live_cards = self._visit, self._source, self._bot.live
        if not visit.game_id:
            return
        answered = len(delivery.sent)
        for sent in delivery.sent:
            self._track(sent)
        if source and all(sent.message_id != source.id for sent in delivery.sent):
            self._take_over(source)
            if interactions.is_menu(self._interaction):
                await live_cards.private.reset_menus(visit.game_id, source.id)
        if visit.action and (after := [*await self._notice(), *await self._warning()]):
            await delivery.send(after)
            for sent in delivery.sent[answered:]:
                self._track(sent)

    def _track(self, sent: Sent) -> None:
        card, visit, live_cards = sent.card, self._visit, self._bot.live
        if not card.private and card.shows:
            may_pin = card.pin and self._interaction.app_permissions.pin_messages
            posted = Posted(sent.message_id, self._channel_id, card.shows, False if may_pin else None)
            new_receipt = card.shows.kind is Shown.RECEIPT and visit.action and card.shows.ref == visit.action.id
            live_cards.posted(
                visit.game_id, posted, card, sent.began, visit.action.number if visit.action and new_receipt else None
            )
        elif card.private and (card.again or any(isinstance(row, Menu) for row in card.controls)):
            again = partial(_drawn_again, self._interaction, card.again) if card.again else None
            live_cards.private.sent(visit.game_id, self._interaction.user.id, sent, again)
        else:
            live_cards.private.forget(visit.game_id, sent.message_id)

    def _take_over(self, source: discord.Message) -> None:
        message_id, subject, pressed = source.id, self._pressed, interactions.read_custom_id(self._interaction)
        if self._private and pressed and pressed.home.isdecimal():
            message_id, subject = int(pressed.home), self._edited
        if subject:
            self._bot.live.pressed(self._visit.game_id, Posted(message_id, self._channel_id, subject))

    async def _notice(self) -> list[Card]:
        visit, interaction = self._visit, self._interaction
        if not (self._edited and visit.action):
            return []
        # The card to link to may have been posted a moment ago.
        await self._bot.live.flush()
        fresh_from = discord.utils.time_snowflake(interaction.created_at - turns.SCROLLED_AFTER)
        use_case = turns.notice(visit.action, self._edited, visit.affected if visit.pings else (), fresh_from)
        notice = await use_case(self._bot.runner, interactions.caller(interaction))
        card = self._bot.live.draw(notice) if notice else None
        return [card if visit.pings else replace(card, pings=())] if card else []

    async def _warning(self) -> list[Card]:
        visit = self._visit
        if not (visit.gm and self._channel_id in self._bot.live.unreachable):
            return []
        if not await warn_once(self._bot.runner, visit.game_id):
            return []
        usual = "⚠️ To keep cards up to date here, Twistkeeper needs **View Channel**."
        return [
            note(invite.missing_access(self._interaction) or usual, "Until then, a card catches up when it is pressed.")
        ]
