"""From a custom id to its handler. A form shares its id with the button that opens it, and so with **Fix**."""

from collections.abc import Awaitable, Callable

import discord

from bot import interactions
from bot.answer import answer_error
from bot.cards.model import Answers
from bot.cards.presses import Do, Press
from bot.interactions import Interaction
from engine.rules.refusals import NotNow

Pressed = Callable[[Interaction, Press], Awaitable[None]]
Submitted = Callable[[Interaction, Press, Answers], Awaitable[None]]
BUTTONS: dict[Do, Pressed] = {}
FORMS: dict[Do, Submitted] = {}


def pressed(do: Do) -> Callable[[Pressed], Pressed]:
    return lambda handler: BUTTONS.setdefault(do, handler)


def submitted(do: Do) -> Callable[[Submitted], Submitted]:
    return lambda handler: FORMS.setdefault(do, handler)


async def route(interaction: Interaction) -> None:
    press = interactions.press(interaction)
    try:
        if press is None:
            raise NotNow("This version of Twistkeeper doesn't know that button, so nothing changed.")
        if interaction.type is discord.InteractionType.modal_submit:
            await FORMS[press.do](interaction, press, interactions.answers(interaction))
        else:
            await BUTTONS[press.do](interaction, press)
    except Exception as error:
        await answer_error(interaction, error)
