"""The builder's steps for Expertise, Professions and being an Adept."""

from dataclasses import replace

from engine.play.characters.builder.build import Answers, Build, Option, Question, StepForm
from engine.play.characters.builder.rating_lists import one_entry, replaced
from engine.rules import Expertise, Rating, Sheet, starting_twists
from engine.rules.meanings import CAPABILITY_MEANINGS
from engine.rules.review import is_locality
from engine.rules.sheet import (
    ADEPT_PROFESSIONS,
    CAPABILITIES,
    PROFESSION_RANGE,
    STARTING_PROFESSIONS,
)

_PROFESSION_HINTS = ("Pilot, Medic, Diplomat", "Engineer, Spy, Farmer", "Cook, Soldier, Artist", "Trader, Scholar")


def expertise_options(sheet: Sheet) -> list[Option]:
    return [
        Option(
            level.value,
            level.title(),
            f"Professions at {', '.join(map(str, scores))}. "
            f"{starting_twists(replace(sheet, expertise=level))} Twists a session",
        )
        for level, scores in STARTING_PROFESSIONS.items()
    ]


def _adept_part(sheet: Sheet) -> list[int]:
    """The places of the Professions that the Adept step added."""
    names = [rating.name for rating in sheet.professions]
    start = next((names.index(name) for tech in CAPABILITIES if (name := f"Engineer ({tech})") in names), len(names))
    return list(range(len(names)))[start : start + len(ADEPT_PROFESSIONS)] if sheet.adept else []


def professions_step(build: Build, choice: str) -> StepForm:
    """Asks for the Professions that the Expertise `choice` gives. Locality and an Adept's extra ones are kept."""
    sheet = build.sheet
    level = Expertise(choice)
    home = [place for place, rating in enumerate(sheet.professions) if is_locality(rating.name)][:1]
    apart = home if build.character_id else home + _adept_part(sheet)
    places = [place for place in range(len(sheet.professions)) if place not in apart]
    places = places[: len(STARTING_PROFESSIONS[sheet.expertise])]
    held = dict(enumerate(sheet.professions[place] for place in places))
    slots = [
        Rating(held[slot].name if slot in held else "", score) for slot, score in enumerate(STARTING_PROFESSIONS[level])
    ]
    if level is sheet.expertise:
        slots = [held.get(slot, rating) for slot, rating in enumerate(slots)]
    asked = [
        Question(
            str(slot),
            f"A Profession at {rating.score}",
            f"Any line of work: {hint}…",
            rating.name,
            required=not build.character_id,
        )
        for slot, (rating, hint) in enumerate(zip(slots, _PROFESSION_HINTS, strict=False))
    ]

    def apply(answers: Answers) -> Sheet:
        named = [Rating(name, slots[int(slot)].score) for slot, name in answers.items() if name]
        return replace(sheet, expertise=level, professions=replaced(sheet.professions, places, named))

    return StepForm(asked, apply)


def adept_step(build: Build, _: str) -> StepForm:
    sheet = build.sheet
    places = _adept_part(sheet)
    held = [*(sheet.professions[place].name for place in places), *[""] * len(ADEPT_PROFESSIONS)]
    options = [Option(name, name, meaning.capitalize()) for name, meaning in CAPABILITY_MEANINGS.items()]
    options += [Option("none", "Not an Adept after all")] if sheet.adept else []
    technology = next((name for name in CAPABILITY_MEANINGS if name in held[0]), "")
    asked = [
        Question(
            "technology", "Technology", "You get Engineer and Researcher in it, at 3.", technology, tuple(options)
        ),
        *(
            Question(str(slot), "A related Profession at 3", value=held[slot])
            for slot in range(2, len(ADEPT_PROFESSIONS))
        ),
    ]

    def apply(answers: Answers) -> Sheet:
        technology, *related = answers.values()
        names = [] if technology == "none" else [f"Engineer ({technology})", f"Researcher ({technology})", *related]
        added = list(map(Rating, names, ADEPT_PROFESSIONS))
        return replace(sheet, adept=bool(names), professions=replaced(sheet.professions, places, added))

    return StepForm(asked, apply)


def one_profession_step(build: Build, choice: str) -> StepForm:
    options = tuple(Option(str(score), str(score)) for score in PROFESSION_RANGE)
    asked, apply = one_entry(build.sheet.professions, choice, "Profession", options)
    return StepForm(asked, lambda answers: replace(build.sheet, professions=apply(answers)))
