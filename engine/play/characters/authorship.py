"""Takes what one person typed out of a character's sheet, when they ask to be erased."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from string import ascii_uppercase

from engine.formats.sheets import SHEET_LENGTH, write_text
from engine.play.shared.typists import free_text, texts_of
from engine.records.rows import Character
from engine.rules import Rating, Sheet
from engine.rules.names import clean_lines, name_key
from engine.rules.sheet import Theme


def without(character: Character, seat_id: str) -> Character:
    """The character without what this seat typed. The seat's own character keeps only its scores."""
    if character.seat_id == seat_id:
        bare = replace(character.sheet, themes=(), competitive_advantages=(), bonus_twists="")
        character = replace(character, sheet=bare, retired=not character.npc, offered=False)
        texts = texts_of(bare)
    else:
        texts = {part.text for part in character.typed if part.by == seat_id}
    if not texts:
        return character
    sheet = _blanked(character.sheet, texts, f"Erased {character.id[:6]}")
    left = texts_of(sheet) - texts
    typed = tuple(part for part in character.typed if part.text in left)
    return replace(character, name=sheet.name, name_key=name_key(sheet.name), sheet=sheet, typed=typed)


def _blanked(sheet: Sheet, texts: Collection[str], name: str) -> Sheet:
    """The sheet without `texts`. An entry keeps its score under a stand-in name, so that it can still be played."""
    free = {
        field: clean_lines("\n".join(line for line in value.split("\n") if line not in texts))
        for field, value in free_text(sheet).items()
    }
    professions = _renamed(sheet.professions, texts, "Profession")
    renamed = {
        name_key(old.name): new.name for old, new in zip(sheet.professions, professions, strict=True) if old != new
    }
    free["bonus_reserve"] = renamed.get(name_key(sheet.bonus_reserve), free["bonus_reserve"])
    advantages = (renamed.get(name_key(text), text) for text in sheet.competitive_advantages)
    stand_ins = _stand_ins("Theme", [theme.name for theme in sheet.themes if theme.name not in texts])
    themes = (
        Theme(
            next(stand_ins) if theme.name in texts else theme.name,
            "" if theme.descriptor in texts else theme.descriptor,
        )
        for theme in sheet.themes
    )
    blanked = replace(
        sheet,
        **free | {"name": free["name"] or name},  # type: ignore[arg-type]
        core_values=_renamed(sheet.core_values, texts, "Core Value"),
        professions=professions,
        themes=tuple({name_key(str(theme)): theme for theme in themes}.values()),
        competitive_advantages=tuple(text for text in advantages if text not in texts),
    )
    # A stand-in can be longer than what it stands for, and a sheet that is too long can't be imported.
    excess = len(write_text([blanked])) - SHEET_LENGTH
    return replace(blanked, notes=clean_lines(blanked.notes[:-excess])) if excess > 0 else blanked


def _renamed(ratings: tuple[Rating, ...], texts: Collection[str], label: str) -> tuple[Rating, ...]:
    stand_ins = _stand_ins(label, [rating.name for rating in ratings if rating.name not in texts])
    return tuple(Rating(next(stand_ins), rating.score) if rating.name in texts else rating for rating in ratings)


def _stand_ins(label: str, kept: list[str]) -> Iterator[str]:
    taken = set(map(name_key, kept))
    return (name for letter in ascii_uppercase if name_key(name := f"{label} {letter}") not in taken)
