"""Each step of the builder: what it asks, and what its answers make of the sheet.

A step changes only its own part, so the same steps serve a sheet that was pasted in or has grown in play.
`choice` is what was picked to open the step: the Themes, the Expertise, or an entry's place in its list.
"""

from collections.abc import Callable
from dataclasses import replace

from engine.formats.sheets.draft import TEXT_LENGTH
from engine.formats.sheets.entries import core_value
from engine.formats.sheets.portraits import PORTRAIT_LENGTH, portrait_of
from engine.play.characters.builder import origins
from engine.play.characters.builder.build import Answers, Build, Option, Question, Step
from engine.rules import Expertise, Rating, Sheet, Theme, starting_twists
from engine.rules.meanings import CAPABILITY_MEANINGS, CORE_VALUE_MEANINGS, THEME_MEANINGS
from engine.rules.names import clean, clean_lines, name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.review import DESCRIPTOR_LENGTH, is_locality
from engine.rules.sheet import (
    ADEPT_PROFESSIONS,
    CAPABILITIES,
    CAPABILITY_RANGE,
    PROFESSION_RANGE,
    STARTING_PROFESSIONS,
    is_self_preservation,
)

# A step gives its questions, and how to make a sheet of their answers.
Asked = tuple[list[Question], Callable[[Answers], Sheet]]

_NOTES_LENGTH = 3900
_REMOVE = Option("remove", "Remove", "Take it off the sheet")
_VALUE_SLOTS = {
    "Your Civilization's first Core Value": "What its people hold dear: Freedom, Order, Tradition…",
    "Your Civilization's second Core Value": "Any word or phrase: Discovery, Family, Fair Trade…",
    "A Core Value of your own": "What else you care about: Curiosity, My Crew, Revenge…",
}
_PROFESSION_HINTS = ("Pilot, Medic, Diplomat", "Engineer, Spy, Farmer", "Cook, Soldier, Artist", "Trader, Scholar")


def questions(build: Build, step: Step, choice: str = "") -> list[Question]:
    return _STEPS[step](build, choice)[0]


def take(build: Build, step: Step, choice: str, answers: Answers) -> Build:
    asked, apply = _STEPS[step](build, choice)
    given = {}
    for question in asked:
        answer = given[question.key] = (clean_lines if question.long else clean)(answers.get(question.key, ""))
        picks = answer.split(",") if question.several else [answer]
        if answer and question.options and not set(picks) <= {option.value for option in question.options}:
            raise NotNow("The sheet has changed since that form was opened. Take the step again.")
        if question.required and not name_key(answer):
            raise BadInput("“{}” needs an answer.", question.label)
    return origins.without_lost_benefits(build.sheet, build.taken(step, apply(given)))


def theme_options() -> list[Option]:
    return [Option(name, name, meaning.capitalize()) for name, (meaning, _) in THEME_MEANINGS.items()]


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


def other_options(build: Build) -> list[Option]:
    """The optional steps, each as `step:choice`."""
    sheet = build.sheet
    entries = [
        Option(f"{step}:{place}", f"{rating.name} {rating.score}", f"Change this {kind}'s rating")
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
    return [*entries[:21], *others]


def _own_values(sheet: Sheet) -> list[int]:
    return [place for place, value in enumerate(sheet.core_values) if not is_self_preservation(value.name)]


def _replaced(ratings: tuple[Rating, ...], places: list[int], new: list[Rating]) -> tuple[Rating, ...]:
    """With `new` in those places, in order. Places left over go, and entries left over follow the last place."""
    end = places[-1] + 1 if places else len(ratings)
    swapped = dict(zip(places, new, strict=False))
    head = [swapped.get(at, rating) for at, rating in enumerate(ratings[:end]) if at in swapped or at not in places]
    return (*head, *new[len(places) :], *ratings[end:])


def _name(build: Build, _: str) -> Asked:
    sheet, new = build.sheet, not build.character_id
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
        named = _replaced(sheet.core_values, places, [value for value in values if value.name])
        return replace(sheet, name=answers["name"], civilization=answers["civilization"], core_values=named)

    return asked, apply


def _convictions(lowest: int) -> tuple[Option, ...]:
    return tuple(
        Option(str(score), f"{score}: {meaning}") for score, meaning in CORE_VALUE_MEANINGS.items() if score >= lowest
    )


def _core_values(build: Build, _: str) -> Asked:
    values = build.sheet.core_values
    places = _own_values(build.sheet)[:5] or list(range(len(values)))
    if not places:
        return _core_value(build, "")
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
        return replace(build.sheet, core_values=_replaced(values, places, rated))

    return asked, apply


def _themes(build: Build, choice: str) -> Asked:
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
    return asked, lambda answers: replace(build.sheet, themes=tuple(Theme(*answer) for answer in answers.items()))


def _capabilities(build: Build, _: str) -> Asked:
    sheet = build.sheet
    held = {rating.name: rating.score for rating in sheet.capabilities}

    def option(score: int) -> Option:
        best = replace(sheet, capabilities=(Rating("", score),))
        price = f"If your best two are {score}: Tech {best.tech}, {starting_twists(best)} Twists a session"
        return Option(str(score), f"{score}: an ordinary human" if score == 1 else str(score), price)

    options = (*map(option, CAPABILITY_RANGE), Option("0", "None", "Absent, as Biotech is for a mind with no body"))
    asked = [
        Question(
            name,
            f"{name}: {meaning}",
            "Choose freely. The only price is fewer Twists." * (not place),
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

    return asked, apply


def _adept_part(sheet: Sheet) -> list[int]:
    """The places of the Professions that the Adept step added."""
    names = [rating.name for rating in sheet.professions]
    start = next((names.index(name) for tech in CAPABILITIES if (name := f"Engineer ({tech})") in names), len(names))
    return list(range(len(names)))[start : start + len(ADEPT_PROFESSIONS)] if sheet.adept else []


def _professions(build: Build, choice: str) -> Asked:
    sheet, level = build.sheet, Expertise(choice)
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
        return replace(sheet, expertise=level, professions=_replaced(sheet.professions, places, named))

    return asked, apply


def _adept(build: Build, _: str) -> Asked:
    sheet, places = build.sheet, _adept_part(build.sheet)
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
        return replace(sheet, adept=bool(names), professions=_replaced(sheet.professions, places, added))

    return asked, apply


def _entry(
    ratings: tuple[Rating, ...], choice: str, kind: str, options: tuple[Option, ...]
) -> tuple[list[Question], Callable[[Answers], tuple[Rating, ...]]]:
    """One entry's rating or, with no `choice`, a new entry."""
    if not choice:
        asked = [Question("name", f"The new {kind}"), Question("score", "Its rating", options=options)]
        return asked, lambda answers: (*ratings, Rating(answers["name"], int(answers["score"])))
    if (place := int(choice)) >= len(ratings):
        raise NotNow(f"That {kind} is no longer on the sheet.")
    held = ratings[place]

    def apply(answers: Answers) -> tuple[Rating, ...]:
        score = answers["score"]
        return _replaced(ratings, [place], [] if score == _REMOVE.value else [Rating(held.name, int(score))])

    return [Question("score", held.name or kind, "", str(held.score), (*options, _REMOVE))], apply


def _core_value(build: Build, choice: str) -> Asked:
    asked, apply = _entry(build.sheet.core_values, choice, "Core Value", _convictions(0))
    return asked, lambda answers: replace(build.sheet, core_values=tuple(map(core_value, apply(answers))))


def _profession(build: Build, choice: str) -> Asked:
    options = tuple(Option(str(score), str(score)) for score in PROFESSION_RANGE)
    asked, apply = _entry(build.sheet.professions, choice, "Profession", options)
    return asked, lambda answers: replace(build.sheet, professions=apply(answers))


def _details(build: Build, _: str) -> Asked:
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

    return asked, apply


_STEPS: dict[Step, Callable[[Build, str], Asked]] = {
    Step.NAME: _name,
    Step.CORE_VALUES: _core_values,
    Step.THEMES: _themes,
    Step.CAPABILITIES: _capabilities,
    Step.PROFESSIONS: _professions,
    Step.ORIGINS: lambda build, _: (origins.questions(build), lambda answers: origins.apply(build, answers)),
    Step.CORE_VALUE: _core_value,
    Step.PROFESSION: _profession,
    Step.ADEPT: _adept,
    Step.DETAILS: _details,
}
