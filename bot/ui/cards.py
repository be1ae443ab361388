"""A card is one of the bot's messages, as plain data. `rendering` turns it into Discord's components."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import Any, Self

from bot.ui import text
from bot.ui.custom_ids import CustomId
from engine.records.subjects import Subject
from engine.rules.names import Choice

# What one of Discord's selects holds.
MOST_OPTIONS = 25


class Tone(IntEnum):
    """The colour of a card's stripe. Not everyone sees colour, so the card's symbol and words must say the same."""

    PLAIN = 0x8A93A6
    SPEND = 0x8B6CEF
    GAIN = 0xF0A63A
    CONFLICT = 0xE0524D
    STORY = 0x3BA5A0


class Place(Enum):
    """Whether a card is a new message, or replaces the one whose button was pressed."""

    NEW = auto()
    HERE = auto()  # It replaces the pressed message, if both are private or both are public.
    LIVE = auto()  # It replaces the pressed message if that shows the same thing, and otherwise isn't sent.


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
    """The user chooses one option, or `several`, or `exactly` so many.

    A list of more than 25 is drawn as several menus. One that can pass 100 needs `paginate`.
    """

    placeholder: str
    custom_id: CustomId
    options: Sequence[Option]
    several: bool = False
    exactly: int = 1


class Item(str):
    """A line of a card that has its own buttons, or a thumbnail's link as its `picture`.

    The picture or a lone button sits beside the line, and other buttons go beneath.
    """

    buttons: Sequence[Button]
    picture: str

    def __new__(cls, line: str, *buttons: Button, picture: str = "") -> Self:
        item = super().__new__(cls, line)
        item.buttons = buttons
        item.picture = picture
        return item

    def __repr__(self) -> str:
        return f"Item({str(self)!r}, *{self.buttons!r}, picture={self.picture!r})"


# A line of a card that is drawn as a separator.
RULE = "---"
Controls = Sequence[Sequence[Button] | Menu]


@dataclass(frozen=True)
class Answers:
    """What a submitted form holds, by the keys of its fields. A field that the form didn't have reads as empty."""

    texts: Mapping[str, str]
    choices: Mapping[str, Sequence[str]]

    def __getitem__(self, key: str) -> str:
        return self.texts.get(key) or next(iter(self.several(key)), "")

    def several(self, key: str) -> Sequence[str]:
        return self.choices.get(key, ())


@dataclass(frozen=True)
class Card:
    """One message. Its `text` is lines of Markdown, in which users' words have been through `esc`."""

    text: Sequence[str]
    tone: Tone = Tone.PLAIN
    controls: Controls = ()
    private: bool = False
    place: Place = Place.NEW
    # An attachment's name and contents.
    file: tuple[str, bytes] | None = None
    # The link to a thumbnail.
    picture: str = ""
    # A form's answers. They are stored as a draft, and a form that one of the card's buttons opens starts with them.
    kept: Answers | None = None
    # A large picture's file name, contents and alt text.
    image: tuple[str, bytes, str] | None = None
    # What a public card is about. The card is redrawn whenever that changes.
    shows: Subject | None = None
    pin: bool = False
    # For a private card, the id of a button that would draw it afresh. The card gets that button, as ↻.
    again: CustomId | None = None

    @property
    def digest(self) -> int:
        """A number that is equal for two cards that look the same."""
        return hash(repr((list(self.text), self.tone, [row for row in self.controls if row], self.picture)))


def options_of(choices: Iterable[Choice[Any]]) -> list[Option]:
    return [Option(choice.value, choice.label) for choice in choices]


def note(*lines: str) -> Card:
    """A private card with only text."""
    return Card(text.lines(lines), private=True)


def here(card: Card) -> Card:
    """The card, to be shown in place of the message that was pressed."""
    return replace(card, place=Place.HERE)
