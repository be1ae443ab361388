"""From a use case to its reply, with the one error path for commands, buttons, forms and autocomplete."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.runtime import drafts, errors, interactions, questions, replacing, routing, tracking
from bot.runtime.delivery import Delivery, cards_of
from bot.runtime.interactions import Interaction
from bot.ui import Card, CustomId, Form, Place, Reply, options
from engine.play.caller import Caller
from engine.play.refusals import AlreadyDone, CannotPost
from engine.play.runner import Outcome, Runner, UseCase
from engine.play.shared.questions import AskFirst
from engine.rules import Refusal
from engine.rules.names import Choice
from engine.rules.refusals import NotNow

T = TypeVar("T")
log = logging.getLogger(__name__)


async def answer(interaction: Interaction, use_case: UseCase[T], show: Callable[[T], Reply]) -> None:
    """Run the use case, and only after its commit send what `show` makes of its result."""
    if questions.ROUTES in interaction.extras:
        # A command is being repeated with the answer to its question, and the press that repeats it does the rest.
        interaction.extras[questions.ROUTES].append((use_case, show))
        return
    bot = interaction.client
    if bot.duplicates.has_seen(interaction.id):
        return
    delivery = Delivery(interaction, bot.render)
    with bot.in_flight.track(interaction.id):
        outcome = await bot.runner.run(partial(_reply, interaction, use_case, show), interactions.caller(interaction))
        if isinstance(outcome.error, AlreadyDone):
            await delivery.withdraw()
            return
        arrived = await _deliver(interaction, delivery, outcome)
    # A refusal doesn't count as a receipt: Discord may have repeated a command whose first receipt is still owed.
    if not isinstance(outcome.error, Refusal):
        bot.outbox.answered(interaction.id, sent=arrived and outcome.error is None)
    # A nudge is the one way to owe a notice without an action.
    nudger_id = 0 if outcome.action else interaction.user.id
    for game_id in outcome.games_to_tell:
        bot.outbox.wake(game_id, nudger_id)


async def _reply(
    interaction: Interaction, use_case: UseCase[T], show: Callable[[T], Reply], runner: Runner, caller: Caller
) -> Reply:
    _admit(interaction)
    try:
        reply = show(await use_case(runner, caller))
    except AskFirst as question:
        return await questions.ask(interaction, question)
    if caller.may_post:
        return reply
    # The engine refuses public actions from someone who may not post. They get no form to fill in for nothing,
    # and what they look up is shown to them alone.
    if isinstance(reply, Form):
        raise CannotPost
    return [replace(card, private=True) if card.place is Place.NEW else card for card in cards_of(reply)]


def _admit(interaction: Interaction) -> None:
    interaction.client.in_flight.check_open()
    # Discord can deliver a command from a locked thread and then refuse every answer to it.
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        raise NotNow("This thread is locked, so nothing changed. Unlock it, or play in another channel.")
    interaction.client.rate_limit.check(interaction.user.id)


async def _deliver(interaction: Interaction, delivery: Delivery, outcome: Outcome[Reply]) -> bool:
    """Send the reply, or say why there is none. Returns whether all that is public in it got through."""
    custom_id = interactions.read_custom_id(interaction)
    reply = _explain(interaction, custom_id, outcome.error) if outcome.error else outcome.result or ()
    cards = [] if isinstance(reply, Form) else cards_of(reply)
    try:
        if outcome.game_id:
            tracking.note_access(interaction, outcome.game_id)
        if not isinstance(reply, Form):
            reply = await replacing.arranged(interaction, outcome, await _with_drafts(interaction, reply))
        arrived = await delivery.send(reply)
    except Exception as error:
        await delivery.send(await _with_drafts(interaction, _explain(interaction, custom_id, error)))
        arrived = False
    if outcome.game_id:
        edited = next((card.shows for card in cards if card.place is Place.LIVE), None)
        try:
            await tracking.track(interaction, outcome, delivery.sent, edited)
        except Exception as error:
            log.warning("The answer to interaction %s could not be tracked: %r", interaction.id, error)
    return arrived


async def _with_drafts(interaction: Interaction, reply: Card | Sequence[Card]) -> list[Card]:
    return [await drafts.store(interaction, card) for card in cards_of(reply)]


async def answer_press(interaction: Interaction) -> None:
    """For a button, a menu or a submitted form."""

    async def routed(runner: Runner, caller: Caller) -> Reply:
        custom_id = interactions.read_custom_id(interaction)
        if custom_id is None:
            raise NotNow("This version of Twistkeeper doesn't know that button, so nothing changed.")
        if interaction.type is discord.InteractionType.modal_submit:
            use_case, show = routing.submitted(interaction, custom_id, interactions.answers(interaction))
        else:
            use_case, show = await routing.pressed(interaction, custom_id, interactions.chosen(interaction))
        return show(await use_case(runner, caller))

    await answer(interaction, routed, lambda reply: reply)


async def answer_error(interaction: Interaction, error: Exception) -> None:
    """For what goes wrong before there is a use case to run."""

    async def failing(runner: Runner, caller: Caller) -> Reply:
        raise error

    await answer(interaction, failing, lambda reply: reply)


async def tell(interaction: Interaction, show: Callable[[], Reply]) -> None:
    """For an answer that needs no game."""
    await answer(interaction, lambda runner, caller: asyncio.sleep(0), lambda _: show())


async def complete(interaction: Interaction, use_case: UseCase[list[Choice[Any]]]) -> list[app_commands.Choice[Any]]:
    """Autocomplete can show no message, so whatever goes wrong, it offers nothing."""
    try:
        found = await use_case(interaction.client.runner, interactions.caller(interaction))
    except Exception as error:
        _explain(interaction, None, error)
        return []
    labels = options.told_apart([choice.label for choice in found])
    return [app_commands.Choice(name=label, value=choice.value) for label, choice in zip(labels, found, strict=True)]


def _explain(interaction: Interaction, custom_id: CustomId | None, error: Exception) -> Card | Sequence[Card]:
    typed = interactions.answers(interaction)
    if isinstance(error, Refusal):
        return errors.refused(error, custom_id, typed)
    reference = secrets.token_hex(4)
    command = interaction.command.qualified_name if interaction.command else "an unknown command"
    asked = custom_id.action if custom_id else command
    log.error("Fault %s in %s", reference, asked, exc_info=error)
    return errors.fault(reference, custom_id, typed)
