"""The builder's optional step for a portrait, notes and Infrastructure."""

from dataclasses import replace

from engine.formats.sheets.portraits import PORTRAIT_LENGTH, portrait_of
from engine.play.characters.builder.build import Answers, Build, Option, Question, StepForm
from engine.rules import Sheet
from engine.rules.refusals import BadInput

_NOTES_LENGTH = 3900


def details_step(build: Build, _: str) -> StepForm:
    sheet = build.sheet
    sizes = (Option("0", "None", "One person, or a few"), Option("1", "I", "You are a ship or a city, for 1 more Tech"))
    asked = [
        Question("portrait", "Portrait", "A link to a picture", sheet.portrait, required=False, length=PORTRAIT_LENGTH),
        Question(
            "notes",
            "Notes",
            "Anything. The table can read them.",
            sheet.notes,
            required=False,
            long=True,
            length=_NOTES_LENGTH,
        ),
        Question("infrastructure", "Infrastructure", "", str(sheet.infrastructure), sizes),
    ]

    def apply(answers: Answers) -> Sheet:
        portrait = portrait_of(answers["portrait"]) if answers["portrait"] else ""
        if portrait is None:
            raise BadInput("A portrait is a link that starts with http:// or https://.")
        return replace(sheet, portrait=portrait, notes=answers["notes"], infrastructure=int(answers["infrastructure"]))

    return StepForm(asked, apply)
