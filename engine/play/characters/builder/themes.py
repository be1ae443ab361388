"""The builder's step for Themes: three are picked from a menu, and a form narrows each."""

from dataclasses import replace

from engine.play.characters.builder.build import Build, Option, Question, StepForm
from engine.rules import Theme
from engine.rules.meanings import THEME_MEANINGS
from engine.rules.review import DESCRIPTOR_LENGTH


def theme_options() -> list[Option]:
    return [Option(name, name, meaning.capitalize()) for name, (meaning, _) in THEME_MEANINGS.items()]


def themes_step(build: Build, choice: str) -> StepForm:
    held = {theme.name: theme.descriptor for theme in build.sheet.themes}
    asked = [
        Question(
            name,
            f"{name}: {meaning}",
            f"What kind? Narrow it in a word or two, such as {example}.",
            held.get(name, ""),
            length=DESCRIPTOR_LENGTH - len(f"{name} ()"),
        )
        for name, (meaning, example) in THEME_MEANINGS.items()
        if name in choice.split(",")
    ]
    return StepForm(
        asked, lambda answers: replace(build.sheet, themes=tuple(Theme(*answer) for answer in answers.items()))
    )
