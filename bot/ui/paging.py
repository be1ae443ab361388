"""A long list, one page at a time, with the buttons that turn it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.ui import text
from bot.ui.cards import MOST_OPTIONS, Button
from bot.ui.custom_ids import CustomId

T = TypeVar("T")
_ROOM_FOR_FOOTER = 30


@dataclass(frozen=True)
class Page(Generic[T]):
    """`lines` are those of the page's `items`, and then `Page 2 of 3` if there are several."""

    items: Sequence[T]
    lines: Sequence[str]
    buttons: Sequence[Button]


def paginate(
    items: Sequence[T],
    turn: CustomId,
    number: int,
    line: Callable[[T], str] = str,
    *,
    most: int = MOST_OPTIONS,
    room: int = text.ROOM - 200,
) -> Page[T]:
    """Page `number`, counted from 0: at most `most` items, and fewer if their lines would take more than `room`.

    Previous and Next carry the id `turn`, and whoever handles it reads the number from the id's `page`.
    """
    groups = text.pages([line(item) for item in items], room - _ROOM_FOR_FOOTER, most_lines=most)
    number = min(number, len(groups) - 1)
    start = sum(map(len, groups[:number]))
    footer = text.small(f"Page {number + 1} of {len(groups)}") if len(groups) > 1 else ""
    steps = {"Previous": number - 1, "Next": number + 1}
    return Page(
        items=items[start : start + len(groups[number])],
        lines=text.lines(groups[number], footer),
        buttons=[Button(label, replace(turn, detail=str(to))) for label, to in steps.items() if 0 <= to < len(groups)],
    )
