"""Says how one version of a sheet differs from another, for the receipt and for the question before it."""

from dataclasses import replace

from engine.formats.sheets import write_text
from engine.records.events import Rescored, SheetEdited
from engine.records.rows import Character
from engine.rules import Change, Rating, Sheet

_OPTIONAL_PARTS = {
    "Capabilities": "capabilities",
    "Core Values": "core_values",
    "Professions": "professions",
    "Themes": "themes",
    "Civilization": "civilization",
    "Society": "society",
    "Neuroform": "neuroform",
    "Portrait": "portrait",
    "Notes": "notes",
}


def edited(old: Character, new: Character) -> SheetEdited:
    before = _scores(old.sheet)
    rescored = (
        Rescored(new.words(name), Change(before[part, name], score))
        for (part, name), score in _scores(new.sheet).items()
        if before.get((part, name), score) != score
    )
    return SheetEdited(
        who=new.who,
        removed=tuple(map(old.words, _lacking(old.sheet, new.sheet))),
        added=tuple(map(new.words, _lacking(new.sheet, old.sheet))),
        rescored=tuple(rescored),
    )


def emptied(old: Sheet, new: Sheet) -> list[str]:
    """The labels of the parts that the old sheet has, and that the new one leaves out altogether."""
    return [label for label, field in _OPTIONAL_PARTS.items() if getattr(old, field) and not getattr(new, field)]


def refilled(old: Sheet, new: Sheet) -> Sheet:
    """The new sheet, with the parts that it leaves out taken from the old one."""
    fields = (_OPTIONAL_PARTS[label] for label in emptied(old, new))
    return replace(new, **{field: getattr(old, field) for field in fields})


def _scores(sheet: Sheet) -> dict[tuple[str, str], int]:
    parts = {"capability": sheet.capabilities, "core value": sheet.core_values, "profession": sheet.professions}
    parts["derived"] = (
        Rating("Tech", sheet.tech),
        Rating("Import", sheet.import_),
        Rating("Reserve", sheet.most_reserve),
    )
    return {(part, rating.name): rating.score for part, ratings in parts.items() for rating in ratings}


def _lacking(sheet: Sheet, other: Sheet) -> list[str]:
    """What `sheet` has and `other` doesn't, in a line each. A changed score doesn't count."""

    def rest(whole: Sheet) -> list[str]:
        unrated = replace(whole, capabilities=(), core_values=(), professions=(), themes=())
        return [*map(str, whole.themes), *write_text([unrated]).splitlines()]

    ratings = [f"{key[1]} {score}" for key, score in _scores(sheet).items() if key not in _scores(other)]
    return ratings + [line for line in rest(sheet) if line not in rest(other)]
