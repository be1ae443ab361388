"""Finding the Theme, Core Value or Profession on a sheet that someone has named."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from engine.play.shared.naming import shorten
from engine.records.rows import Character
from engine.rules import Rating, Sheet, Theme
from engine.rules.names import Choice, matches, pick

T = TypeVar("T")


def rating_choices(ratings: Iterable[Rating]) -> list[Choice[Rating]]:
    return [Choice(rating, rating.name, shorten(f"{rating.name} {rating.score}"), rating.name) for rating in ratings]


def profession_choices(sheet: Sheet) -> list[Choice[Rating]]:
    return rating_choices(Rating(rating.name, sheet.profession(rating.name)) for rating in sheet.professions)


def theme_choices(sheet: Sheet) -> list[Choice[Theme]]:
    return [Choice(theme, theme.name, shorten(str(theme)), str(theme)) for theme in sheet.themes]


def focus_choices(sheet: Sheet) -> list[Choice[str]]:
    """What a Plot Immunity can be focused through."""
    named = [
        *((theme.name, str(theme)) for theme in sheet.themes),
        *((rating.name, f"{rating.name} (Capability)") for rating in sheet.capabilities),
        *((rating.name, f"{rating.name} (Profession)") for rating in sheet.professions),
    ]
    return [
        Choice(label if place < len(sheet.themes) else name, name, shorten(label), label)
        for place, (name, label) in enumerate(named)
    ]


def _by_descriptor(character: Character, typed: str, choices: Sequence[Choice[T]]) -> str:
    """Players know a Theme by its descriptor as much as by its name."""
    described = [Choice(str(theme), theme.descriptor, theme.descriptor, str(theme)) for theme in character.sheet.themes]
    found = [] if matches(typed, choices) else matches(typed, described)
    return found[0].thing if len(found) == 1 else typed


def theme(character: Character, typed: str) -> Theme:
    choices = theme_choices(character.sheet)
    return pick(
        _by_descriptor(character, typed, choices), choices, "Theme on this sheet", "Add Themes with `/character edit`."
    )


def core_value(character: Character, typed: str) -> Rating:
    choices = rating_choices(character.sheet.core_values)
    return pick(typed, choices, "Core Value on this sheet", "Add Core Values with `/character edit`.")


def focus(character: Character, typed: str) -> str:
    choices = focus_choices(character.sheet)
    return pick(_by_descriptor(character, typed, choices), choices, "Theme, Capability or Profession on this sheet")
