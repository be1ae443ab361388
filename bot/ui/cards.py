"""A message as plain data. `rendering` turns it into Discord's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import Any, Self, TypeVar

from bot.ui import text
from bot.ui.custom_ids import CustomId
from engine.records.subjects import Subject
from engine.rules.names import Choice

T = TypeVar("T")


class Tone(IntEnum):
    """The stripe's colour. It repeats what the card's symbol and words say, and never says it alone."""

    PLAIN = 0x8A93A6
    SPEND = 0x8B6CEF
    GAIN = 0xF0A63A
    CONFLICT = 0xE0524D
    STORY = 0x3BA5A0


class Place(Enum):
    NEW = auto()
    HERE = auto()  # In place of the message that was pressed, if that is as private as this.
    LIVE = auto()  # In place of the pressed message, if that shows the same thing. If not, its card catches up.


class Style(Enum):
    PLAIN = auto()
    MAIN = auto()
    DANGER = auto()


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: CustomId
    style: Style = Style.PLAIN


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    note: str = ""


@dataclass(frozen=True)
class Menu:
    """One option is chosen, or `several`, or `exactly` so many."""

    placeholder: str
    custom_id: CustomId
    options: Sequence[Option]
    several: bool = False
    exactly: int = 1


class Item(str):
    """A line of a card that has its own buttons. One sits beside it, and more go beneath."""

    buttons: Sequence[Button]

    def __new__(cls, line: str, *buttons: Button) -> Self:
        item = super().__new__(cls, line)
        item.buttons = buttons
        return item

    def __repr__(self) -> str:
        return f"Item({str(self)!r}, *{self.buttons!r})"


# A line of a card that is drawn as a separator.
RULE = "---"
Controls = Sequence[Sequence[Button] | Menu]


@dataclass(frozen=True)
class Answers:
    """A submitted form, by field. One that it didn't have reads as empty."""

    texts: Mapping[str, str]
    choices: Mapping[str, Sequence[str]]

    def __getitem__(self, key: str) -> str:
        return self.texts.get(key) or next(iter(self.several(key)), "")

    def several(self, key: str) -> Sequence[str]:
        return self.choices.get(key, ())


@dataclass(frozen=True)
class Card:
    """`picture` is a thumbnail's link, and `image` a file's name, bytes and alt text.

    `kept` is stored as a draft, which the card's buttons get back. A public card that `shows` something is redrawn when
    that changes, and pinned while it asks for a `pin`. A private one is redrawn by the press that draws it `again`.
    """

    text: Sequence[str]
    tone: Tone = Tone.PLAIN
    controls: Controls = ()
    private: bool = False
    place: Place = Place.NEW
    pings: Sequence[int] = ()
    file: tuple[str, bytes] | None = None
    picture: str = ""
    kept: Answers | None = None
    image: tuple[str, bytes, str] | None = None
    shows: Subject | None = None
    pin: bool = False
    again: CustomId | None = None

    @property
    def digest(self) -> int:
        """The same for two cards that look the same."""
        return hash(repr((list(self.text), self.tone, [row for row in self.controls if row], self.picture)))


def options_of(choices: Iterable[Choice[Any]]) -> list[Option]:
    return [Option(choice.value, choice.label) for choice in choices]


def note(*lines: str) -> Card:
    return Card(text.lines(lines), private=True)


def here(card: Card) -> Card:
    return replace(card, place=Place.HERE)


def menus(placeholder: str, custom_id: CustomId, options: Sequence[Option]) -> list[Menu]:
    """A menu holds 25 options, so a longer list takes several."""
    starts = range(0, len(options), 25)[:5]
    return [
        Menu(placeholder, replace(custom_id, detail=custom_id.detail or str(start)), options[start : start + 25])
        for start in starts
    ]


def page_of(items: Sequence[T], size: int, custom_id: CustomId, page: int) -> tuple[Sequence[T], str, list[Button]]:
    """One page's items, its footer, and the buttons that turn it."""
    pages = max(1, -(-len(items) // size))
    page = min(page, pages - 1)
    steps = [("Previous", page - 1), ("Next", page + 1)]
    buttons = [Button(label, replace(custom_id, detail=str(to))) for label, to in steps if 0 <= to < pages]
    footer = text.small(f"Page {page + 1} of {pages}") if pages > 1 else ""
    return items[page * size : (page + 1) * size], footer, buttons


def paged(
    heading: Sequence[str], body: Sequence[str], custom_id: CustomId, page: int
) -> tuple[list[str], list[Button]]:
    """As much of `body` as fits under `heading`. It measures every line, so it is for lists that stay short."""
    (shown,), footer, buttons = page_of(text.pages(body, text.ROOM - text.size(heading) - 30), 1, custom_id, page)
    return text.lines(heading, shown, footer), buttons
