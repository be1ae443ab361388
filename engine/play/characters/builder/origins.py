"""The builder's step for what a character comes from: the two benefits, a Society and a Neuroform."""

from dataclasses import replace

from engine.formats.sheets.draft import TEXT_LENGTH
from engine.formats.sheets.entries import core_value
from engine.play.characters.builder.build import Answers, Build, Option, Question, Step
from engine.rules import Rating, Sheet
from engine.rules.meanings import NEUROFORM_MEANINGS
from engine.rules.refusals import BadInput
from engine.rules.sheet import BONUS_RESERVE, BONUS_TWISTS, CAPABILITIES

_SOCIETY_VALUE_SCORE = 3
_USUAL_CORE_VALUES = 4
_ONE_MORE = Option("value", "One more Core Value", "Name it below")
_OTHER = Option("other", "Something else", "A benefit from the book, which your table keeps track of")
_IN_CONFLICTS = "+1 Profession in a conflict that uses it"

# Each benefit that the sheet could take, as its option, its bonus and its Competitive Advantage.
Benefits = dict[Option, tuple[str, str]]


def _civilization_benefits(sheet: Sheet) -> Benefits:
    twists = f"{BONUS_TWISTS} more Twists each session, only for this Theme"
    return (
        {
            Option(f"bonus {name}", f"Bonus Twists: {name}", twists): (name, "")
            for name in [theme.name for theme in sheet.themes][:8]
            if len(name) < 80
        }
        | _advantages(sheet.capabilities)
        | {_ONE_MORE: ("", ""), _OTHER: ("", "")}
    )


def _society_benefits(sheet: Sheet) -> Benefits:
    reserve = f"{BONUS_RESERVE} more Reserve, only with this Profession"
    named = tuple(rating for rating in sheet.professions if rating.name)[:12]
    return (
        {
            Option(f"bonus {rating.name}", f"Bonus Reserve: {rating.name}", reserve): (rating.name, "")
            for rating in named
        }
        | _advantages(named)
        | {_OTHER: ("", "")}
    )


def _advantages(ratings: tuple[Rating, ...]) -> Benefits:
    return {
        Option(f"advantage {rating.name}", f"Competitive Advantage: {rating.name}", _IN_CONFLICTS): ("", rating.name)
        for rating in ratings
    }


def _held(benefits: Benefits, held_bonus: str, sheet: Sheet) -> str:
    held = (
        option.value
        for option, (bonus, advantage) in benefits.items()
        if (bonus and bonus == held_bonus) or advantage in sheet.competitive_advantages
    )
    return next(held, "")


def questions(build: Build) -> list[Question]:
    sheet = build.sheet
    civilization, society = _civilization_benefits(sheet), _society_benefits(sheet)
    minds = tuple(
        Option(name, name, f"{meaning.capitalize()}. Usually: {usual}")
        for name, (meaning, usual) in NEUROFORM_MEANINGS.items()
    )
    held = _held(civilization, sheet.bonus_twists, sheet) or ("" if Step.ORIGINS in build.to_do else _OTHER.value)
    return [
        Question("civilization", "Your Civilization's benefit", "Everyone has one.", held, tuple(civilization)),
        Question(
            "society",
            "Society",
            "Optional: a guild, order or movement that you belong to.",
            sheet.society,
            required=False,
            length=TEXT_LENGTH,
        ),
        Question(
            "benefit",
            "Your Society's benefit",
            "Only with a Society.",
            _held(society, sheet.bonus_reserve, sheet),
            tuple(society),
            required=False,
        ),
        Question(
            "value",
            "One more Core Value",
            f"A Society brings one. It starts at {_SOCIETY_VALUE_SCORE}.",
            required=False,
        ),
        Question(
            "neuroform",
            "Neuroform",
            "How your mind is unusual. Most people pick none.",
            ",".join(name for name in NEUROFORM_MEANINGS if name.lower() in sheet.neuroform.lower()),
            minds,
            required=False,
            several=True,
        ),
    ]


def apply(build: Build, answers: Answers) -> Sheet:
    """An answer left as it was changes nothing, so what the options can't express stays on the sheet."""
    sheet = build.sheet
    before = {question.key: question.value for question in questions(build)}
    if answers["value"]:
        sheet = replace(
            sheet, core_values=(*sheet.core_values, core_value(Rating(answers["value"], _SOCIETY_VALUE_SCORE)))
        )
    joins = answers["society"] and not sheet.society
    if (joins or answers["civilization"] == _ONE_MORE.value) and len(sheet.core_values) <= _USUAL_CORE_VALUES:
        raise BadInput(f"{'A Society' if joins else 'That benefit'} brings one more Core Value. Name it too.")
    if answers["benefit"] not in ("", before["benefit"]) and not answers["society"]:
        raise BadInput("A Society's benefit needs a Society. Name yours, or leave the benefit empty.")
    if answers["civilization"] != before["civilization"]:
        bonus, advantage = _chosen(_civilization_benefits(sheet), answers["civilization"])
        kept = [name for name in sheet.competitive_advantages if name not in CAPABILITIES]
        sheet = replace(sheet, bonus_twists=bonus, competitive_advantages=(*advantage, *kept))
    benefit = "" if sheet.society and not answers["society"] else answers["benefit"]
    if benefit != before["benefit"]:
        bonus, advantage = _chosen(_society_benefits(sheet), benefit)
        kept = [name for name in sheet.competitive_advantages if name in CAPABILITIES]
        sheet = replace(sheet, bonus_reserve=bonus, competitive_advantages=(*kept, *advantage))
    minds = [name for name in NEUROFORM_MEANINGS if name in answers["neuroform"]]
    neuroform = sheet.neuroform if ",".join(minds) == before["neuroform"] else ", ".join(minds)
    return replace(sheet, society=answers["society"], neuroform=neuroform)


def _chosen(benefits: Benefits, value: str) -> tuple[str, list[str]]:
    bonus, advantage = next((benefit for option, benefit in benefits.items() if option.value == value), ("", ""))
    return bonus, [advantage] if advantage else []


def without_lost_benefits(old: Sheet, build: Build) -> Build:
    """A benefit goes with the Theme, Capability or Profession that it was for, and a new character picks again."""

    def names(sheet: Sheet) -> set[str]:
        return {rating.name for rating in (*sheet.capabilities, *sheet.professions)}

    sheet = build.sheet
    lost = names(old) - names(sheet)
    lost_themes = {theme.name for theme in old.themes} - {theme.name for theme in sheet.themes}
    lost_professions = {rating.name for rating in old.professions} - {rating.name for rating in sheet.professions}
    tidied = replace(
        sheet,
        bonus_twists="" if sheet.bonus_twists in lost_themes else sheet.bonus_twists,
        bonus_reserve="" if sheet.bonus_reserve in lost_professions else sheet.bonus_reserve,
        competitive_advantages=tuple(name for name in sheet.competitive_advantages if name not in lost),
    )
    again = tidied != sheet and not build.character_id and Step.ORIGINS not in build.to_do
    return replace(build, sheet=tidied, to_do=(*build.to_do, Step.ORIGINS) if again else build.to_do)
