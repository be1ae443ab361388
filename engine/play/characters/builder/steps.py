"""Opens any step of the builder, and checks and applies its answers.

A step changes only its own part, so the same steps serve a sheet that was pasted in or has grown in play.
`choice` is what was picked to open the step: the Themes, the Expertise, or an entry's place in its list.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from engine.play.characters import benefits
from engine.play.characters.builder import capabilities, core_values, details, origins, professions, themes
from engine.play.characters.builder.build import Answers, Build, Option, Question, Step, StepForm
from engine.rules import Rating
from engine.rules.names import clean, clean_lines, name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.sheet import (
    is_self_preservation,
)

_STEPS: dict[Step, Callable[[Build, str], StepForm]] = {
    Step.NAME: core_values.name_step,
    Step.CORE_VALUES: core_values.ratings_step,
    Step.THEMES: themes.themes_step,
    Step.CAPABILITIES: capabilities.capabilities_step,
    Step.PROFESSIONS: professions.professions_step,
    Step.ORIGINS: origins.origins_step,
    Step.CORE_VALUE: core_values.one_value_step,
    Step.PROFESSION: professions.one_profession_step,
    Step.ADEPT: professions.adept_step,
    Step.DETAILS: details.details_step,
}


def questions(build: Build, step: Step, choice: str = "") -> list[Question]:
    return _STEPS[step](build, choice).questions


def take(build: Build, step: Step, choice: str, answers: Answers) -> Build:
    form = _STEPS[step](build, choice)
    given = {question.key: _checked(question, answers.get(question.key, "")) for question in form.questions}
    sheet = benefits.carried_over(build.sheet, form.apply(given))
    _refuse_repeats(build.sheet.core_values, sheet.core_values, "Core Value")
    _refuse_repeats(build.sheet.professions, sheet.professions, "Profession")
    taken = build.taken(step, sheet)
    if step is Step.ORIGINS or build.character_id:
        return replace(taken, lost=())
    # A new character picks another benefit. One in play may do without, and is asked when the change is saved.
    lost = benefits.lost(build.sheet, sheet)
    if lost and Step.ORIGINS not in taken.to_do:
        taken = replace(taken, to_do=(*taken.to_do, Step.ORIGINS))
    return replace(taken, lost=(*build.lost, *lost))


def _checked(question: Question, typed: str) -> str:
    answer = clean_lines(typed) if question.long else clean(typed)
    picks = answer.split(",") if question.several else [answer]
    if answer and question.options and not set(picks) <= {option.value for option in question.options}:
        raise NotNow("The sheet has changed since that form was opened. Take the step again.")
    if question.required and not name_key(answer):
        raise BadInput("“{}” needs an answer.", question.label)
    return answer


def _refuse_repeats(before: tuple[Rating, ...], after: tuple[Rating, ...], kind: str) -> None:
    """Refuses an entry that this step has given twice, while its form can still be reopened."""
    had = Counter(name_key(rating.name) for rating in before)
    has = Counter(name_key(rating.name) for rating in after)
    for rating in after:
        key = name_key(rating.name)
        if not key or has[key] <= max(1, had[key]):
            continue
        if is_self_preservation(rating.name):
            raise BadInput("Every character has Self-Preservation already. Name another Core Value.")
        raise BadInput(f"{{}} would be on the sheet twice. Name another {kind}.", rating.name)


def other_options(build: Build) -> list[Option]:
    """The menu of the optional steps. Each option's value is `step:choice`."""
    sheet = build.sheet
    entries = [
        Option(f"{step}:{place}", f"{rating.name} {rating.score}", kind)
        for step, kind, ratings in (
            (Step.CORE_VALUE, "Core Value", sheet.core_values),
            (Step.PROFESSION, "Profession", sheet.professions),
        )
        for place, rating in enumerate(ratings)
        if rating.name
    ]
    others = [
        Option(f"{Step.CORE_VALUE}:", "Add a Core Value", "A fifth may be filled in at any time"),
        Option(f"{Step.PROFESSION}:", "Add a Profession", "More than the book gives a new character"),
        Option(f"{Step.DETAILS}:", "Portrait, notes and Infrastructure", "A picture, a story, or being a ship"),
    ]
    if not build.character_id:
        others.append(Option(f"{Step.ADEPT}:", "Adept", "Five more Professions in one technology, for 1 more Tech"))
    return [*others, *entries]
