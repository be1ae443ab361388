"""Which of an answer's cards takes the place of the message that was pressed."""

from dataclasses import replace
from typing import Any

from bot.runtime import interactions
from bot.runtime.delivery import cards_of
from bot.runtime.interactions import Interaction
from bot.runtime.routing import BUTTONS, Click
from bot.ui import Card, CustomId, Form, Place, here
from bot.ui.custom_ids import AGAIN
from engine.play.board import live_cards
from engine.play.runner import Outcome
from engine.records.subjects import Subject
from engine.rules import Refusal


def pressed_subject(interaction: Interaction) -> Subject | None:
    """What the pressed message shows, if it is a public card."""
    source = interaction.message
    if source is None or source.flags.ephemeral:
        return None
    return interaction.client.subject_of(interactions.custom_ids(source), interaction.channel_id or 0)


async def drawn_again(interaction: Interaction, custom_id: CustomId) -> Card:
    """A private card as its **↻** button would draw it now."""
    again = Click(**vars(replace(custom_id, tag=AGAIN)), interaction=interaction)
    use_case, show = BUTTONS[again.action](again)
    reply = show(await use_case(interaction.client.runner, interactions.caller(interaction)))
    assert not isinstance(reply, Form)
    return here(cards_of(reply)[0])


async def arranged(interaction: Interaction, outcome: Outcome[Any], cards: list[Card]) -> list[Card]:
    """The cards to send, with the one that replaces the pressed message first."""
    source = interaction.message
    to_send = _without_those_that_catch_up(interaction, cards)
    if source is None:
        return to_send
    private = source.flags.ephemeral
    if not private and any(card.place is Place.LIVE for card in cards):
        # The public card itself was pressed, so there is no private panel to bring up to date.
        to_send = [card for card in to_send if not (card.private and card.place is Place.HERE)]
    first = next((card for card in to_send if card.place is not Place.NEW and card.private == private), None)
    first = first or await _pressed_card(interaction, outcome, alone=not to_send)
    return [first, *(card for card in to_send if card is not first)] if first else to_send


def _without_those_that_catch_up(interaction: Interaction, cards: list[Card]) -> list[Card]:
    """Leave out a live card that wasn't pressed, since it is edited later. Where that would fail, post it anew."""
    pressed = pressed_subject(interaction)
    cannot_edit = interaction.client.live.unreachable.has_failed(interaction.channel_id or 0)
    kept = []
    for card in cards:
        if card.place is not Place.LIVE or card.shows == pressed:
            kept.append(card)
        elif cannot_edit:
            kept.append(replace(card, place=Place.NEW))
    return kept


async def _pressed_card(interaction: Interaction, outcome: Outcome[Any], *, alone: bool) -> Card | None:
    """The pressed card drawn afresh, where the bot has no other way to edit it. A press needs no permission."""
    source, live = interaction.message, interaction.client.live
    assert source
    again = next((button for button in interactions.custom_ids(source) if button.tag == AGAIN), None)
    followed = live.private.has(outcome.game_id, source.id)
    subject = pressed_subject(interaction)
    try:
        if again and (alone or (outcome.action and not followed)):
            return await drawn_again(interaction, again)
        if subject and outcome.game_id and live.unreachable.has_failed(interaction.channel_id or 0):
            view = await live_cards.view(subject)(interaction.client.runner, interactions.caller(interaction))
            if view is not None and not live.messages.shows(source.id, card := here(live.draw(view))):
                return card
    except Refusal:
        pass
    return None
