"""Keeps track of who typed each text on a sheet, so that an erasure can take out one person's part of it."""

import re
from dataclasses import replace

from engine.records.base import Words, field_names
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.sheet import CAPABILITIES, SELF_PRESERVATION, THEMES

# These words are the book's. They have no author, and the rules look for them.
_STANDARD = {*CAPABILITIES, *THEMES, SELF_PRESERVATION, ""}


def credited(new: Character, old: Character | None, typist: str) -> Character:
    """The character that the seat `typist` is saving, with `typed` listing the texts that aren't its owner's alone."""
    before, after = texts_of(old.sheet) if old else set(), texts_of(new.sheet)
    typed = list(old.typed) if old else []
    if old and old.seat_id != new.seat_id:
        typed += [Words(text, old.seat_id) for text in sorted(before)]
    # A reworded text that keeps some of its words is still credited to whoever typed them.
    reworded: dict[str | None, set[str]] = {}
    for part in typed:
        if part.text not in after:
            reworded.setdefault(part.by, set()).update(_words_in(part.text))
    for text in sorted(after - before):
        earlier_typists = [seat for seat, words in reworded.items() if words & _words_in(text)]
        typed += [Words(text, seat) for seat in (typist, *earlier_typists)]
    kept = (part for part in typed if part.text in after and part.by != new.seat_id)
    return replace(new, typed=tuple(dict.fromkeys(kept)))


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.casefold())) | {text}


def free_text(sheet: Sheet) -> dict[str, str]:
    """The sheet's fields that hold any text, by name."""
    return {name: value for name in field_names(Sheet) if type(value := getattr(sheet, name)) is str}


def texts_of(sheet: Sheet) -> set[str]:
    """The smallest parts of a sheet that have an author: each name, descriptor and line."""
    return {
        *(line for value in free_text(sheet).values() for line in value.split("\n")),
        *(rating.name for rating in (*sheet.core_values, *sheet.professions)),
        *(text for theme in sheet.themes for text in (theme.name, theme.descriptor)),
        *sheet.competitive_advantages,
    } - _STANDARD
