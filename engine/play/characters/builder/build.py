"""The builder's data: a half-built sheet, its steps, and the questions that a step asks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from engine.rules import Expertise, Rating, Sheet
from engine.rules.meanings import CAPABILITY_MEANINGS
from engine.rules.review import NAME_LENGTH
from engine.rules.sheet import (
    LOCALITY,
    LOCALITY_SCORE,
    SELF_PRESERVATION,
    SELF_PRESERVATION_SCORE,
    STARTING_PROFESSIONS,
)


class Step(StrEnum):
    NAME = "name"
    CORE_VALUES = "values"
    THEMES = "themes"
    CAPABILITIES = "capabilities"
    PROFESSIONS = "professions"
    ORIGINS = "origins"
    # The rest are optional.
    CORE_VALUE = "value"
    PROFESSION = "profession"
    ADEPT = "adept"
    DETAILS = "details"


REQUIRED = tuple(Step)[:6]
# The blank sheet has entries without names, so that they can be rated before they are named.
BLANK = Sheet(
    "",
    tuple(Rating(name, 1) for name in CAPABILITY_MEANINGS),
    (Rating(SELF_PRESERVATION, SELF_PRESERVATION_SCORE), *[Rating("", 3)] * 3),
    (Rating(LOCALITY, LOCALITY_SCORE), *(Rating("", score) for score in STARTING_PROFESSIONS[Expertise.PROFESSIONAL])),
)


@dataclass(frozen=True)
class Build:
    """A new character, or a change to `character_id`, whose sheet was `base`.

    `lost` describes the benefits that went with an entry that was removed, until the Origins step is taken again.
    """

    sheet: Sheet = BLANK
    to_do: tuple[Step, ...] = REQUIRED
    character_id: str | None = None
    base: Sheet | None = None
    lost: tuple[str, ...] = ()

    def taken(self, step: Step, sheet: Sheet) -> "Build":
        return replace(self, sheet=sheet, to_do=tuple(other for other in self.to_do if other is not step))


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    meaning: str = ""


@dataclass(frozen=True)
class Question:
    """A form's field, typed unless it has `options`. `value` is the answer so far, with commas between picks."""

    key: str
    label: str
    hint: str = ""
    value: str = ""
    options: tuple[Option, ...] = ()
    required: bool = True
    several: bool = False
    long: bool = False
    length: int = NAME_LENGTH


Answers = Mapping[str, str]


class StepForm(NamedTuple):
    """What a step asks, and the function that makes a sheet of the answers."""

    questions: list[Question]
    apply: Callable[[Answers], Sheet]
