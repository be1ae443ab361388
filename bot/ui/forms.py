"""A form as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.cards import Card, Option
from bot.ui.custom_ids import CustomId


@dataclass(frozen=True)
class TextField:
    key: str
    label: str
    most: int
    value: str = ""
    hint: str = ""
    required: bool = True
    long: bool = False


@dataclass(frozen=True)
class SelectField:
    key: str
    label: str
    options: Sequence[Option]
    chosen: Sequence[str] = ()
    hint: str = ""
    required: bool = True
    several: bool = False


@dataclass(frozen=True)
class Form:
    """At most five fields. A plain string is text to read."""

    title: str
    custom_id: CustomId
    fields: Sequence[TextField | SelectField | str]


Reply = Card | Form | Sequence[Card]
