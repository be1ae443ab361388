"""Finds the use case for a pressed button or a submitted form, by its custom id.

A form has the same action as the button that opens it, so **Fix** on a refusal opens that form again.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.runtime import drafts
from bot.runtime.interactions import Interaction
from bot.ui import Answers, ComponentAction, CustomId, Form, Reply, options
from engine.play.runner import UseCase

T = TypeVar("T")
# A use case, and how to show its result.
Route = tuple[UseCase[T], Callable[[T], Reply]]


@dataclass(frozen=True, kw_only=True)
class Click(CustomId):
    """A press or a submitted form. `typed` is what the pressed card kept, and `chosen` what was picked from a menu."""

    interaction: Interaction
    typed: Answers = drafts.NOTHING
    chosen: Sequence[str] = ()


BUTTONS: dict[ComponentAction, Callable[[Click], Route[Any]]] = {}
FORMS: dict[ComponentAction, Callable[[Click, Answers], Route[Any]]] = {}


def on_click(action: ComponentAction, handler: Callable[[Click], Route[T]]) -> None:
    BUTTONS[action] = handler


def on_submit(action: ComponentAction, handler: Callable[[Click, Answers], Route[T]]) -> None:
    FORMS[action] = handler


async def pressed(interaction: Interaction, custom_id: CustomId, chosen: Sequence[str] = ()) -> Route[Any]:
    """The route for a button or menu. If it opens a form, that starts with the answers that the card kept."""
    typed = await drafts.load(interaction, custom_id)
    use_case, show = BUTTONS[custom_id.action](
        Click(**vars(custom_id), interaction=interaction, typed=typed, chosen=chosen)
    )

    def filled(result: object) -> Reply:
        reply = show(result)
        return reply.filled(typed) if isinstance(reply, Form) else reply

    return use_case, filled


def submitted(interaction: Interaction, custom_id: CustomId, form: Answers) -> Route[Any]:
    if more := options.more_options(custom_id, form):
        return lambda runner, caller: asyncio.sleep(0), lambda _: more
    use_case, show = FORMS[custom_id.action](Click(**vars(custom_id), interaction=interaction), form)
    return drafts.once(interaction, custom_id, use_case), show
