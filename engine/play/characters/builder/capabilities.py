"""The builder's step for Capabilities, which shows what each score costs in Twists."""

from dataclasses import replace

from engine.play.characters.builder.build import Answers, Build, Option, Question, StepForm
from engine.rules import Rating, Sheet, starting_twists
from engine.rules.meanings import CAPABILITY_MEANINGS
from engine.rules.refusals import BadInput
from engine.rules.sheet import (
    CAPABILITIES,
    CAPABILITY_RANGE,
)


def capabilities_step(build: Build, _: str) -> StepForm:
    sheet = build.sheet
    held = {rating.name: rating.score for rating in sheet.capabilities}

    def option(score: int) -> Option:
        best = replace(sheet, capabilities=(Rating("", score),))
        price = f"As your best two: {starting_twists(best)} Twists"
        return Option(str(score), f"{score}: an ordinary human" if score == 1 else str(score), price)

    options = (*map(option, CAPABILITY_RANGE), Option("0", "None", "Absent, as Biotech is for a mind with no body"))
    asked = [
        Question(
            name,
            f"{name}: {meaning}",
            "" if place else "Choose freely. The only price is fewer Twists.",
            str(held.get(name, 0)),
            options,
        )
        for place, (name, meaning) in enumerate(CAPABILITY_MEANINGS.items())
    ]

    def apply(answers: Answers) -> Sheet:
        scores = held | {name: int(score) for name, score in answers.items()}
        if not any(scores.values()):
            raise BadInput("A character needs at least one Capability.")
        return replace(
            sheet, capabilities=tuple(Rating(name, scores[name]) for name in CAPABILITIES if scores.get(name))
        )

    return StepForm(asked, apply)
