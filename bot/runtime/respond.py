"""From a use case to its reply, with the one error path for commands, buttons, forms and autocomplete."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

from discord import app_commands

from bot.runtime import errors, interactions
from bot.runtime.delivery import Delivery
from bot.runtime.interactions import Interaction
from bot.ui import CustomId, Reply
from engine.play.caller import Caller
from engine.play.refusals import AlreadyDone
from engine.play.runner import Runner, UseCase
from engine.rules import Refusal
from engine.rules.names import Choice

T = TypeVar("T")
log = logging.getLogger(__name__)


async def answer(interaction: Interaction, use_case: UseCase[T], show: Callable[[T], Reply]) -> None:
    """Commit, then answer."""
    bot, custom_id = interaction.client, interactions.read_custom_id(interaction)
    if bot.duplicates.has_seen(interaction.id):
        return
    delivery = Delivery(interaction, custom_id.home if custom_id else "")
    # Presses on one card take turns, or an earlier one's edit could land on top of a later one's.
    turn = bot.card_locks.setdefault(custom_id.home, asyncio.Lock()) if custom_id and custom_id.home else nullcontext()
    with bot.in_flight.track(interaction.id):
        async with turn:
            failure: Exception | None = None
            try:
                bot.in_flight.check_open()
                bot.rate_limit.check(interaction.user.id)
                reply = show(await use_case(bot.runner, interactions.caller(interaction)))
            except AlreadyDone:
                await delivery.withdraw()
                return
            except Exception as error:
                reply, failure = _explain(interaction, custom_id, error), error
            try:
                arrived = await delivery.send(reply)
            except Exception as error:
                await delivery.send(_explain(interaction, custom_id, error))
                arrived, failure = False, error
    # A refusal settles nothing: it may answer a second delivery of a command whose first is still owed its receipt.
    if not isinstance(failure, Refusal):
        bot.outbox.answered(interaction.id, sent=arrived and failure is None)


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
    return [app_commands.Choice(name=choice.label, value=choice.value) for choice in found]


def _explain(interaction: Interaction, custom_id: CustomId | None, error: Exception) -> Reply:
    typed = interactions.answers(interaction)
    if isinstance(error, Refusal):
        return errors.refused(error, custom_id, typed)
    reference = secrets.token_hex(4)
    command = interaction.command.qualified_name if interaction.command else "an unknown command"
    asked = custom_id.action if custom_id else command
    log.error("Fault %s in %s", reference, asked, exc_info=error)
    return errors.fault(reference, custom_id, typed)
