"""The builder's step for what a character comes from: the two benefits, a Society and a Neuroform."""

from dataclasses import replace

from engine.formats.sheets.draft import TEXT_LENGTH
from engine.formats.sheets.entries import core_value
from engine.play.characters.builder.build import Answers, Build, Option, Question, Step, StepForm
from engine.rules import Rating, Sheet
from engine.rules.meanings import NEUROFORM_MEANINGS
from engine.rules.names import name_key
from engine.rules.refusals import BadInput
from engine.rules.review import NAME_LENGTH
from engine.rules.sheet import BONUS_RESERVE, BONUS_TWISTS, CAPABILITIES, CORE_VALUE_COUNT

_SOCIETY_VALUE_SCORE = 3
# An option's value holds 100 characters, and a home-made Theme's name can be as long.
_LONGEST_THEME = 80
_ONE_MORE = Option("value", "One more Core Value", "Name it below")
_OTHER = Option("other", "Something else", "A benefit from the book, which your table keeps track of")
_IN_CONFLICTS = "+1 Profession in a conflict that uses it"

# For each option, the entry that it gives a bonus to, and the one that it gives Competitive Advantage in.
Benefits = dict[Option, tuple[str, str]]


def _civilization_benefits(sheet: Sheet) -> Benefits:
    twists = f"{BONUS_TWISTS} more Twists each session, only for this Theme"
    return (
        {
            Option(f"bonus {name}", f"Bonus Twists: {name}", twists): (name, "")
            for name in (theme.name for theme in sheet.themes)
            if len(name) < _LONGEST_THEME
        }
        | _advantages(sheet.capabilities)
        | {_ONE_MORE: ("", ""), _OTHER: ("", "")}
    )


def _society_benefits(sheet: Sheet) -> Benefits:
    reserve = f"{BONUS_RESERVE} more Reserve, only with this Profession"
    named = tuple(rating for rating in sheet.professions if rating.name)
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


def _questions(build: Build) -> list[Question]:
    sheet = build.sheet
    civilization, society = _civilization_benefits(sheet), _society_benefits(sheet)
    minds = tuple(
        Option(name, name, f"{meaning.capitalize()}. Usually: {usual}")
        for name, (meaning, usual) in NEUROFORM_MEANINGS.items()
    )
    held = _held(civilization, sheet.bonus_twists, sheet)
    if not held and Step.ORIGINS not in build.to_do:
        has_one_more = len(sheet.core_values) > CORE_VALUE_COUNT + bool(sheet.society)
        held = _ONE_MORE.value if has_one_more else _OTHER.value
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
            "More Core Values",
            "One for a Society, and one if that is your benefit. Put each on its line.",
            required=False,
            long=True,
            length=2 * NAME_LENGTH + 2,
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


def origins_step(build: Build, _: str) -> StepForm:
    """An answer left as it was changes nothing, so what the options can't express stays on the sheet."""
    asked = _questions(build)
    before = {question.key: question.value for question in asked}

    def apply(answers: Answers) -> Sheet:
        if answers["benefit"] not in ("", before["benefit"]) and not answers["society"]:
            raise BadInput("A Society's benefit needs a Society. Name yours, or leave the benefit empty.")
        sheet = _with_more_values(build.sheet, before, answers)
        if answers["civilization"] != before["civilization"]:
            bonus, advantage = _chosen(_civilization_benefits(sheet), answers["civilization"])
            kept = [name for name in sheet.competitive_advantages if name not in CAPABILITIES]
            sheet = replace(sheet, bonus_twists=bonus, competitive_advantages=(*advantage, *kept))
        leaves_society = sheet.society and not answers["society"]
        benefit = "" if leaves_society else answers["benefit"]
        if benefit != before["benefit"]:
            bonus, advantage = _chosen(_society_benefits(sheet), benefit)
            kept = [name for name in sheet.competitive_advantages if name in CAPABILITIES]
            sheet = replace(sheet, bonus_reserve=bonus, competitive_advantages=(*kept, *advantage))
        minds = [name for name in NEUROFORM_MEANINGS if name in answers["neuroform"]]
        neuroform = sheet.neuroform if ",".join(minds) == before["neuroform"] else ", ".join(minds)
        return replace(sheet, society=answers["society"], neuroform=neuroform)

    return StepForm(asked, apply)


def _with_more_values(sheet: Sheet, before: Answers, answers: Answers) -> Sheet:
    """Adds the Core Values that were named. A Society brings one, and the benefit “One more Core Value” another."""
    has_benefit = answers["civilization"] == _ONE_MORE.value
    takes_benefit = has_benefit and before["civilization"] != _ONE_MORE.value
    joins = bool(answers["society"] and not sheet.society)
    entitled_to = CORE_VALUE_COUNT + has_benefit + bool(answers["society"])
    owed = min(joins + takes_benefit, entitled_to - len(sheet.core_values))
    names = [name for name in answers["value"].splitlines() if name_key(name)]
    if owed == 2 and len(names) == 1:
        names = [name.strip() for name in names[0].split(",") if name_key(name)]
    if len(names) < owed == 2:
        raise BadInput("A Society brings one more Core Value, and that benefit another. Name both, each on its line.")
    if len(names) < owed:
        raise BadInput(f"{'A Society' if joins else 'That benefit'} brings one more Core Value. Name it too.")
    if any(len(name) > NAME_LENGTH for name in names):
        raise BadInput(f"A Core Value has at most {NAME_LENGTH} characters.")
    added = (core_value(Rating(name, _SOCIETY_VALUE_SCORE)) for name in names)
    return replace(sheet, core_values=(*sheet.core_values, *added))


def _chosen(benefits: Benefits, value: str) -> tuple[str, list[str]]:
    bonus, advantage = next((benefit for option, benefit in benefits.items() if option.value == value), ("", ""))
    return bonus, [advantage] if advantage else []
