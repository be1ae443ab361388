"""Making an approach from what was picked, what was typed, or what was used last time."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import product

from engine.formats.scores import read_number, read_opponent
from engine.play.conflicts import first_scores
from engine.play.shared import sheet_lines
from engine.play.shared.table import Table
from engine.records.conflicts import Approach, Pick
from engine.records.rows import Character
from engine.rules import Rating, Sheet
from engine.rules.conflict import COMPETITIVE_ADVANTAGE_BONUS
from engine.rules.names import Choice, clean, fits, name_key, nearest, pick
from engine.rules.refusals import BadInput, within
from engine.rules.review import NAME_LENGTH
from engine.rules.sheet import CAPABILITIES, CAPABILITY_RANGE, CORE_VALUE_RANGE, PROFESSION_RANGE
from engine.store import conflicts as stored_conflicts

# A number, and any name before it.
_SCORE = re.compile(r"[^\d,;/]*\d+")
_NAMES_A_CAPABILITY = re.compile("|".join(name[:3] for name in CAPABILITIES), re.IGNORECASE)


@dataclass(frozen=True)
class Picks:
    """An approach as it was entered. Each part is a number, a name from the sheet, or None if it is still missing."""

    core_value: str | None = None
    profession: str | None = None
    capability: str | None = None


def read_picks(text: str) -> Picks:
    """All three on one line: `3 2 4`, `Order, Police, Metatech` or `Order 3 Police 2 Metatech 4`."""
    parts = [part.strip() for part in re.split("[,;/]", text)]
    if len(parts) == 3 and all(parts):
        return Picks(*parts)
    if len(named := _SCORE.findall(text)) == 3 and _NAMES_A_CAPABILITY.match(named[-1].strip()):
        return Picks(*(part.strip() for part in named))
    _, scores = read_opponent(text)
    if scores is None:
        raise BadInput("“{}” isn't an approach. Give Core Value, Profession and Capability, as in `3 2 4`.", text)
    return Picks(str(scores.core_value), str(scores.profession), str(scores.capability))


def choose(character: Character | None, picks: Picks) -> Approach:
    """Copy the scores now, so that a later edit of the sheet leaves the conflict alone."""
    sheet = character.sheet if character else None
    if character and not character.sheet.scored:
        character, names = first_scores.with_typed(character, *astuple(picks))
        sheet, picks = character.sheet, Picks(*names)
    core_values = sheet_lines.rating_choices(sheet.core_values if sheet else ())
    capabilities = sheet_lines.rating_choices(sheet.capabilities if sheet else ())
    profession = _profession(character, picks.profession)
    capability = _pick(character, picks.capability, capabilities, "Capability", CAPABILITY_RANGE)
    in_use = [pick.name.text for pick in (profession, capability) if pick and pick.name]
    return Approach(
        _pick(character, picks.core_value, core_values, "Core Value", CORE_VALUE_RANGE),
        profession,
        capability,
        competitive_advantage=bool(sheet and sheet.has_competitive_advantage(*in_use)),
    )


def picks_of(sheet: Sheet, approach: Approach) -> Picks:
    """The parts of an earlier approach that are still on the sheet. Numbers that were given by hand are left out."""

    def still(pick: Pick | None, ratings: Sequence[Rating], unnamed: int | None) -> str | None:
        if pick and pick.name:
            return next((rating.name for rating in ratings if name_key(rating.name) == name_key(str(pick.name))), None)
        return str(unnamed) if pick and pick.score == unnamed else None

    return Picks(
        still(approach.core_value, sheet.core_values, 0),
        still(approach.profession, sheet.professions, sheet.untrained),
        still(approach.capability, sheet.capabilities, None),
    )


def last_picks(table: Table, character: Character) -> Picks:
    return picks_of(character.sheet, stored_conflicts.last_approach(table.ledger, character.id) or Approach())


def best_picks(sheet: Sheet, *, edges: bool = True) -> Picks:
    """The picks with the highest total. Without `edges`, a Competitive Advantage plays no part in the choice."""
    value = max(sheet.core_values, key=lambda rating: rating.score, default=Rating("0", 0))
    trained = [choice.thing for choice in sheet_lines.profession_choices(sheet)]

    def total(pair: tuple[Rating, Rating]) -> tuple[int, int]:
        edge = edges and sheet.has_competitive_advantage(*(rating.name for rating in pair))
        return (value.score + pair[0].score + edge * COMPETITIVE_ADVANTAGE_BONUS) * pair[1].score, pair[1].score

    professions = trained or [Rating(str(sheet.untrained), sheet.untrained)]
    profession, capability = max(product(professions, sheet.capabilities), key=total)
    return Picks(value.name, profession.name, capability.name)


def first_of(*options: Picks) -> Picks:
    """Takes each of the three parts from the first of `options` that has it."""
    return Picks(*(next(filter(None, given), None) for given in zip(*map(astuple, options), strict=True)))


def _pick(
    character: Character | None, typed: str | None, choices: Sequence[Choice[Rating]], what: str, allowed: range
) -> Pick | None:
    if not typed or not name_key(typed):
        return None
    if not any(choice.value == typed for choice in choices):
        number = 0 if name_key(typed) == "none" else read_number(typed)
        if number is not None:
            return Pick(within(f"A {what}", number, allowed))
    if character is None:
        raise BadInput(
            f"With no sheet to read, the {what} must be a number from {allowed[0]} to {allowed[-1]}, not “{{}}”.", typed
        )
    rating = pick(typed, choices, f"{what} on this sheet", "Give a number instead.")
    return Pick(rating.score, character.words(rating.name))


def _profession(character: Character | None, typed: str | None) -> Pick | None:
    """Any Profession can be tried untrained, but a name much like one on the sheet is taken for a typo."""
    choices = sheet_lines.profession_choices(character.sheet) if character else []
    name = clean(typed or "")
    named = name_key(name) not in ("", "none") and read_number(name) is None and len(name) <= NAME_LENGTH
    near = named and (fits(name, choices) or nearest(name, (choice.name for choice in choices), 0.8))
    if character and named and not near:
        return Pick(character.sheet.untrained, character.words(name))
    return _pick(character, typed, choices, "Profession", PROFESSION_RANGE)
