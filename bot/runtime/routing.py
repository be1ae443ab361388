"""From a custom id to its use case. A form shares its id with the button that opens it, and so with **Fix**."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.runtime import interactions
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer, answer_error
from bot.ui import Answers, ComponentAction, CustomId, Reply
from engine.play.runner import UseCase
from engine.rules.refusals import NotNow

T = TypeVar("T")
# A use case, and how to show its result.
Route = tuple[UseCase[T], Callable[[T], Reply]]


@dataclass(frozen=True, kw_only=True)
class Click(CustomId):
    interaction: Interaction


BUTTONS: dict[ComponentAction, Callable[[Click], Route[Any]]] = {}
FORMS: dict[ComponentAction, Callable[[Click, Answers], Route[Any]]] = {}


def on_click(action: ComponentAction, handler: Callable[[Click], Route[T]]) -> None:
    BUTTONS[action] = handler


def on_submit(action: ComponentAction, handler: Callable[[Click, Answers], Route[T]]) -> None:
    FORMS[action] = handler


async def route(interaction: Interaction) -> None:
    try:
        custom_id = interactions.read_custom_id(interaction)
        if custom_id is None:
            raise NotNow("This version of Twistkeeper doesn't know that button, so nothing changed.")
        click = Click(**vars(custom_id), interaction=interaction)
        if interaction.type is discord.InteractionType.modal_submit:
            await answer(interaction, *FORMS[click.action](click, interactions.answers(interaction)))
        else:
            await answer(interaction, *BUTTONS[click.action](click))
    except Exception as error:
        await answer_error(interaction, error)
