"""A form (Discord's modal) as plain data. `rendering` turns it into Discord's components."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.ui.cards import Answers, Card, Option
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
    """A list of more than 25 options ends in "…and N more", which leads to the rest. At most 24 can be `chosen`."""

    key: str
    label: str
    options: Sequence[Option]
    chosen: Sequence[str] = ()
    hint: str = ""
    required: bool = True
    several: bool = False


@dataclass(frozen=True)
class Form:
    """A form holds at most five fields. One that is a plain string is text to read."""

    title: str
    custom_id: CustomId
    fields: Sequence[TextField | SelectField | str]

    def filled(self, typed: Answers) -> "Form":
        """The form with earlier answers in place of its defaults."""
        return replace(self, fields=[_filled(field, typed) for field in self.fields])


def _filled(field: TextField | SelectField | str, typed: Answers) -> TextField | SelectField | str:
    if isinstance(field, TextField):
        return replace(field, value=typed.texts.get(field.key, field.value))
    if isinstance(field, SelectField):
        return replace(field, chosen=typed.choices.get(field.key, field.chosen))
    return field


Reply = Card | Form | Sequence[Card]
