"""A form as plain data."""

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

    def filled(self, typed: Answers) -> "Form":
        fields = list(self.fields)
        for place, field in enumerate(fields):
            if isinstance(field, TextField):
                fields[place] = replace(field, value=typed.texts.get(field.key, field.value))
            elif isinstance(field, SelectField):
                fields[place] = replace(field, chosen=typed.choices.get(field.key, field.chosen))
        return replace(self, fields=fields)


Reply = Card | Form | Sequence[Card]
