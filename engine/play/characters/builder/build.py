"""A sheet in the making, and the questions that its steps ask."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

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
# Entries without a name yet, so that they can be rated before they are named.
BLANK = Sheet(
    "",
    tuple(Rating(name, 1) for name in CAPABILITY_MEANINGS),
    (Rating(SELF_PRESERVATION, SELF_PRESERVATION_SCORE), *[Rating("", 3)] * 3),
    (Rating(LOCALITY, LOCALITY_SCORE), *(Rating("", score) for score in STARTING_PROFESSIONS[Expertise.PROFESSIONAL])),
)


@dataclass(frozen=True)
class Build:
    """A new character, or a change to `character_id`, whose sheet was `base`."""

    sheet: Sheet = BLANK
    to_do: tuple[Step, ...] = REQUIRED
    character_id: str | None = None
    base: Sheet | None = None

    def taken(self, step: Step, sheet: Sheet) -> "Build":
        return replace(self, sheet=sheet, to_do=tuple(other for other in self.to_do if other is not step))


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    meaning: str = ""


@dataclass(frozen=True)
class Question:
    """Picked from `options`, or else typed. `value` is the answer so far; several picks are joined by commas."""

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
