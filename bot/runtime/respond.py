"""From a use case to its reply, with the one error path for commands, buttons, forms and autocomplete."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.runtime import drafts, errors, interactions, questions, routing
from bot.runtime.delivery import Delivery, cards_of
from bot.runtime.following import Following
from bot.runtime.interactions import Interaction
from bot.ui import CustomId, Form, Reply, options
from engine.play.caller import Caller
from engine.play.refusals import AlreadyDone
from engine.play.runner import Runner, UseCase
from engine.play.shared import visits
from engine.play.shared.questions import AskFirst
from engine.rules import Refusal
from engine.rules.names import Choice
from engine.rules.refusals import NotNow

T = TypeVar("T")
log = logging.getLogger(__name__)


async def answer(interaction: Interaction, use_case: UseCase[T], show: Callable[[T], Reply]) -> None:
    """Commit, then answer."""
    if questions.ROUTES in interaction.extras:
        # A command is being repeated with the answer to its question, and the press that repeats it does the rest.
        interaction.extras[questions.ROUTES].append((use_case, show))
        return
    bot, custom_id = interaction.client, interactions.read_custom_id(interaction)
    if bot.duplicates.has_seen(interaction.id):
        return
    delivery, visit = Delivery(interaction, bot.render), visits.Visit()
    following = Following(interaction, visit)
    failure: Exception | None = None
    visits.current.set(visit)
    with bot.in_flight.track(interaction.id):
        try:
            _admit(interaction)
            reply = await _reply(interaction, use_case, show)
        except AlreadyDone:
            await delivery.withdraw()
            return
        except Exception as error:
            reply, failure = _explain(interaction, custom_id, error), error
        visits.current.set(None)
        try:
            arrived = await _send(interaction, delivery, following, reply)
        except Exception as error:
            await _send(interaction, delivery, None, _explain(interaction, custom_id, error))
            arrived, failure = False, error
        try:
            await following.finish(delivery)
        except Exception as error:
            log.warning("What follows the answer to interaction %s failed: %r", interaction.id, error)
    # A refusal settles nothing: it may answer a second delivery of a command whose first is still owed its receipt.
    if not isinstance(failure, Refusal):
        bot.outbox.answered(interaction.id, sent=arrived and failure is None)


async def _reply(interaction: Interaction, use_case: UseCase[T], show: Callable[[T], Reply]) -> Reply:
    try:
        return show(await use_case(interaction.client.runner, interactions.caller(interaction)))
    except AskFirst as question:
        return await questions.ask(interaction, question)


def _admit(interaction: Interaction) -> None:
    interaction.client.in_flight.check_open()
    # Discord can deliver a command from a locked thread and then refuse every answer to it.
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        raise NotNow("This thread is locked, so nothing changed. Unlock it, or play in another channel.")
    interaction.client.rate_limit.check(interaction.user.id)


async def _send(interaction: Interaction, delivery: Delivery, following: Following | None, reply: Reply) -> bool:
    if not isinstance(reply, Form):
        reply = [await drafts.store(interaction, card) for card in cards_of(reply)]
        reply = await following.arrange(reply) if following else reply
    return await delivery.send(reply)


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


def _explain(interaction: Interaction, custom_id: CustomId | None, error: Exception) -> Reply:
    typed = interactions.answers(interaction)
    if isinstance(error, Refusal):
        return errors.refused(error, custom_id, typed)
    reference = secrets.token_hex(4)
    command = interaction.command.qualified_name if interaction.command else "an unknown command"
    asked = custom_id.action if custom_id else command
    log.error("Fault %s in %s", reference, asked, exc_info=error)
    return errors.fault(reference, custom_id, typed)
