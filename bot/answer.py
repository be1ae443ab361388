"""From a use case to its reply, with the one error path for commands, buttons, forms and autocomplete."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

from discord import app_commands

from bot import interactions
from bot.cards import refusals
from bot.cards.model import Reply
from bot.cards.presses import Press
from bot.delivery import Delivery
from bot.interactions import Interaction
from engine.play.caller import Caller
from engine.play.refusals import AlreadyDone
from engine.play.runner import Runner, UseCase
from engine.rules import Refusal
from engine.rules.names import Choice

T = TypeVar("T")
log = logging.getLogger(__name__)


async def answer(interaction: Interaction, use_case: UseCase[T], show: Callable[[T], Reply]) -> None:
    """Commit, then answer."""
    bot, press = interaction.client, interactions.press(interaction)
    if bot.door.has_seen(interaction.id):
        return
    delivery = Delivery(interaction, press.home if press else "")
    # Presses on one card take turns, or an earlier one's edit could land on top of a later one's.
    turn = bot.door.turn_at(press.home) if press and press.home else nullcontext()
    with bot.door.visit(interaction.id):
        async with turn:
            failure: Exception | None = None
            try:
                bot.door.admit(interaction.user.id)
                reply = show(await use_case(bot.runner, interactions.caller(interaction)))
            except AlreadyDone:
                await delivery.withdraw()
                return
            except Exception as error:
                reply, failure = _explain(interaction, press, error), error
            try:
                arrived = await delivery.send(reply)
            except Exception as error:
                await delivery.send(_explain(interaction, press, error))
                arrived, failure = False, error
    # A refusal ticks nothing off: it may answer a second delivery of a command whose first is still owed its receipt.
    if not isinstance(failure, Refusal):
        bot.herald.settle(interaction.id, told=arrived and failure is None)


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


def _explain(interaction: Interaction, press: Press | None, error: Exception) -> Reply:
    typed = interactions.answers(interaction)
    if isinstance(error, Refusal):
        return refusals.refused(error, press, typed)
    reference = secrets.token_hex(4)
    asked = press.do if press else interaction.command.qualified_name if interaction.command else "an unknown command"
    log.error("Fault %s in %s", reference, asked, exc_info=error)
    return refusals.fault(reference, press, typed)
