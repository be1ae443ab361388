"""A message as plain data. `rendering` turns it into Discord's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import Any

from bot.ui import text
from bot.ui.custom_ids import CustomId
from engine.rules.names import Choice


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
    HOME = auto()  # In place of the public card that the press came from, or else new.
    REFRESH = auto()  # Likewise, but nothing has changed, so it isn't worth a new message.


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
    placeholder: str
    custom_id: CustomId
    options: Sequence[Option]
    several: bool = False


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
    """`kept` is a refused form, which the message carries for **Fix** to put back."""

    text: Sequence[str]
    tone: Tone = Tone.PLAIN
    controls: Controls = ()
    private: bool = False
    place: Place = Place.NEW
    pings: Sequence[int] = ()
    file: tuple[str, bytes] | None = None
    picture: str = ""
    kept: Answers | None = None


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


def page_buttons(custom_id: CustomId, page: int, pages: int) -> list[Button]:
    steps = [("Previous", page - 1), ("Next", page + 1)]
    return [Button(label, replace(custom_id, detail=str(to))) for label, to in steps if 0 <= to < pages]


def paged(
    heading: Sequence[str], body: Sequence[str], custom_id: CustomId, page: int
) -> tuple[list[str], list[Button]]:
    """One page of `body` under `heading`, and the buttons that turn it."""
    pages = text.pages(body, text.ROOM - text.size(heading) - 30)
    page = min(page, len(pages) - 1)
    footer = text.small(f"Page {page + 1} of {len(pages)}") if len(pages) > 1 else ""
    return text.lines(heading, pages[page], footer), page_buttons(custom_id, page, len(pages))
