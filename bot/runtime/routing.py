"""From a custom id to its use case. A form shares its action with the button that opens it, and so with **Fix**."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.runtime.interactions import Interaction
from bot.ui import Answers, ComponentAction, CustomId, Reply
from engine.play.runner import UseCase

T = TypeVar("T")
# A use case, and how to show its result.
Route = tuple[UseCase[T], Callable[[T], Reply]]


@dataclass(frozen=True, kw_only=True)
class Click(CustomId):
    """`typed` is what the pressed card kept."""

    interaction: Interaction
    typed: Answers


BUTTONS: dict[ComponentAction, Callable[[Click], Route[Any]]] = {}
FORMS: dict[ComponentAction, Callable[[Click, Answers], Route[Any]]] = {}


def on_click(action: ComponentAction, handler: Callable[[Click], Route[T]]) -> None:
    BUTTONS[action] = handler


def on_submit(action: ComponentAction, handler: Callable[[Click, Answers], Route[T]]) -> None:
    FORMS[action] = handler
