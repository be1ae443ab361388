"""The builder's steps, without a database."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from engine.formats.sheets import Reading, read_file, read_text, write_csv, write_text
from engine.play.characters.builder import professions, steps, themes
from engine.play.characters.builder.build import REQUIRED, Build, Step
from engine.play.characters.saving import require_sound
from engine.rules import Rating
from engine.rules.refusals import Refusal
from engine.rules.review import remarks
from tests.support.sheets import ADA, SHIP

NAMES = [
    "Zoë",
    "Life, Liberty",
    'Say "No"',
    "Area 5",
    "剣戟（一）",
    "=SUM(1)",
    "**Bo",
    "Give/Take",
    "Tech",
    "none of it",
]


def choice_for(data, build, step):
    if step is Step.THEMES:
        names = st.sampled_from([option.value for option in themes.theme_options()])
        return ",".join(data.draw(st.lists(names, min_size=3, max_size=3, unique=True)))
    levels = [option.value for option in professions.expertise_options(build.sheet)]
    return data.draw(st.sampled_from(levels)) if step is Step.PROFESSIONS else ""


def answer_to(data, build, question, unique):
    if question.value and data.draw(st.booleans()):
        return question.value
    if not question.required and data.draw(st.booleans()):
        return ""
    if not question.options:
        return f"{data.draw(st.sampled_from(NAMES))}{unique}"
    picks = st.sampled_from([option.value for option in question.options])
    return ",".join(data.draw(st.lists(picks, min_size=1, unique=True))) if question.several else data.draw(picks)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_every_path_gives_a_sheet_that_draws_no_remark_and_survives_export(data):
    again = data.draw(st.lists(st.sampled_from([*REQUIRED, Step.ADEPT]), max_size=5))
    build, path, letters = Build(), list(data.draw(st.permutations([*REQUIRED, *again]))), iter(range(0x4E00, 0x9000))
    while path or build.to_do:
        step = path.pop() if path else build.to_do[0]
        choice = choice_for(data, build, step)
        asked = steps.questions(build, step, choice)
        assert 1 <= len(asked) <= 5
        assert all(len(question.options) <= 25 for question in asked)
        answers = {question.key: answer_to(data, build, question, chr(next(letters))) for question in asked}
        if step is Step.ORIGINS:  # as its form says
            answers["benefit"] = answers["society"] and answers["benefit"]
            entitled_to = 4 + bool(answers["society"]) + (answers["civilization"] == "value")
            # A sixth Core Value that is kept without what brought it is the player's own departure from the book.
            assume(len(build.sheet.core_values) <= max(5, entitled_to))
            answers["value"] = "\n".join(["A Fifth", "A Sixth"][len(build.sheet.core_values) - 4 : entitled_to - 4])
        if step is Step.CAPABILITIES and set(answers.values()) == {"0"}:
            answers["Biotech"] = "1"
        build = steps.take(build, step, choice, answers)
    require_sound(build.sheet)
    assert remarks(build.sheet) == []
    assert read_file(write_text([build.sheet]).encode(), npc=False) == Reading((build.sheet,), ())
    assert read_file(write_csv([build.sheet]), npc=False) == Reading((build.sheet,), ())


def take(build, step, choice, answers):
    """What isn't answered stays as the form opened."""
    opened = {question.key: question.value for question in steps.questions(build, step, choice)}
    return steps.take(build, step, choice, opened | answers)


def editing(text):
    (sheet,) = read_text(text, npc=False).sheets
    return Build(sheet, (), character_id="0" * 12, base=sheet)


@pytest.mark.parametrize("text", [ADA, SHIP], ids=["plain", "every field"])
def test_a_step_submitted_as_it_opened_changes_nothing_on_an_existing_sheet(text):
    build = editing(text)
    same = {Step.PROFESSIONS: build.sheet.expertise.value, Step.CORE_VALUE: "1", Step.PROFESSION: "1"}
    for step in set(Step) - {Step.ADEPT, Step.THEMES}:
        assert take(build, step, same.get(step, ""), {}) == build, step


def test_one_rating_changes_and_a_benefit_goes_with_what_it_was_for():
    build = editing(SHIP)
    lowered = steps.take(build, Step.CORE_VALUE, "2", {"score": "0"}).sheet
    assert lowered.core_values == (*build.sheet.core_values[:2], Rating("My Crew", 0), build.sheet.core_values[3])
    assert replace(lowered, core_values=build.sheet.core_values) == build.sheet
    assert steps.take(build, Step.PROFESSION, "3", {"score": "remove"}).sheet.competitive_advantages == ("Stringtech",)


@pytest.mark.parametrize(
    ("step", "answers", "cause"),
    [
        (Step.NAME, {"name": " "}, "“Name” needs an answer"),
        (Step.ORIGINS, {"society": "Surveyors"}, "A Society brings one more Core Value"),
        (Step.ORIGINS, {"benefit": "bonus Diplomat"}, "needs a Society"),
        (Step.ORIGINS, {"civilization": "bonus Romance"}, "has changed since"),
        (Step.ORIGINS, {"civilization": "value", "society": "Surveyors", "value": "Maps"}, "Name both"),
        (Step.ORIGINS, {"value": "order"}, "Order would be on the sheet twice"),
        (Step.NAME, {"value1": "curiosity"}, "Curiosity would be on the sheet twice"),
        (Step.NAME, {"value2": "self pres"}, "has Self-Preservation already"),
        (Step.CORE_VALUE, {"name": "Freedom", "score": "2"}, "Freedom would be on the sheet twice"),
        (Step.PROFESSION, {"name": "locality", "score": "2"}, "Name another Profession"),
        (Step.DETAILS, {"portrait": "ada.png"}, "A portrait is a link"),
    ],
)
def test_an_answer_that_cannot_be_kept_is_refused_with_its_cause(step, answers, cause):
    with pytest.raises(Refusal, match=cause):
        take(editing(ADA), step, "", answers)


def test_a_sheet_that_could_not_be_read_back_says_why():
    with pytest.raises(Refusal, match="Reword it"):
        require_sound(take(editing(ADA), Step.NAME, "", {"name": "Ada | Tech: 3"}).sheet)
