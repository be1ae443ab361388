"""The builder's steps that name a character and their Core Values, and rate those."""

from dataclasses import replace

from engine.formats.sheets.draft import TEXT_LENGTH
from engine.formats.sheets.entries import core_value
from engine.play.characters.builder.build import Answers, Build, Option, Question, StepForm
from engine.play.characters.builder.rating_lists import one_entry, replaced
from engine.rules import Rating, Sheet
from engine.rules.meanings import CORE_VALUE_MEANINGS
from engine.rules.sheet import (
    is_self_preservation,
)

_VALUE_SLOTS = {
    "Your Civilization's first Core Value": "What its people hold dear: Freedom, Order, Tradition…",
    "Your Civilization's second Core Value": "Any word or phrase: Discovery, Family, Fair Trade…",
    "A Core Value of your own": "What else you care about: Curiosity, My Crew, Revenge…",
}
# A form has room for five. The panel's menu reaches any others.
_RATED_AT_ONCE = 5


def _own_values(sheet: Sheet) -> list[int]:
    return [place for place, value in enumerate(sheet.core_values) if not is_self_preservation(value.name)]


def name_step(build: Build, _: str) -> StepForm:
    sheet = build.sheet
    new = not build.character_id
    places = _own_values(sheet)[: len(_VALUE_SLOTS)]
    held = [*(sheet.core_values[place] for place in places), *[Rating("", 3)] * len(_VALUE_SLOTS)]
    home = "The people that you come from. Make one up, or ask your GM."
    asked = [
        Question("name", "Name", "Your character's name", sheet.name),
        Question("civilization", "Civilization", home, sheet.civilization, required=new, length=TEXT_LENGTH),
        *(
            Question(f"value{slot}", label, hint, held[slot].name, required=new)
            for slot, (label, hint) in enumerate(_VALUE_SLOTS.items())
        ),
    ]

    def apply(answers: Answers) -> Sheet:
        values = [core_value(Rating(answers[f"value{slot}"], held[slot].score)) for slot in range(len(_VALUE_SLOTS))]
        named = replaced(sheet.core_values, places, [value for value in values if value.name])
        return replace(sheet, name=answers["name"], civilization=answers["civilization"], core_values=named)

    return StepForm(asked, apply)


def _convictions(lowest: int) -> tuple[Option, ...]:
    return tuple(
        Option(str(score), f"{score}: {meaning}") for score, meaning in CORE_VALUE_MEANINGS.items() if score >= lowest
    )


def ratings_step(build: Build, _: str) -> StepForm:
    values = build.sheet.core_values
    places = _own_values(build.sheet)[:_RATED_AT_ONCE] or list(range(len(values)))
    if not places:
        return one_value_step(build, "")
    labels = iter(_VALUE_SLOTS)
    hint = "It adds to your total in a conflict. From 3, trouble over it earns a Twist more."
    asked = [
        Question(
            str(place),
            values[place].name or next(labels),
            hint if place == places[0] else "",
            str(values[place].score),
            _convictions(1 if values[place].score and not build.character_id else 0),
        )
        for place in places
    ]

    def apply(answers: Answers) -> Sheet:
        rated = [Rating(values[place].name, int(answers[str(place)])) for place in places]
        return replace(build.sheet, core_values=replaced(values, places, rated))

    return StepForm(asked, apply)


def one_value_step(build: Build, choice: str) -> StepForm:
    asked, apply = one_entry(build.sheet.core_values, choice, "Core Value", _convictions(0))
    return StepForm(asked, lambda answers: replace(build.sheet, core_values=tuple(map(core_value, apply(answers)))))
