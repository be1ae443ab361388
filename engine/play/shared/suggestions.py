"""The sources of autocomplete that features share. Each offers only what the caller may know."""

from collections.abc import Callable, Iterable
from typing import Any

from engine.formats.scores import read_number
from engine.play.shared import naming, sheet_lines, softening
from engine.play.shared.table import Table
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.names import Choice, search_key, suggest

MOST = 25
Choices = list[Choice[Any]]
# A source is given the table, what is typed so far, and the command's `character` option.
Source = Callable[[Table, str, str | None], Choices]


def _npcs(table: Table, typed: str) -> Choices:
    key = search_key(typed)
    found = naming.npc_choices(table, key)
    if key and len(found) < MOST:
        found += [choice for choice in naming.npc_choices(table, key, anywhere=True) if choice not in found]
    # A label leaves a spoiler out, and finding it by those words would give them away.
    return suggest(typed, found)


def players(table: Table, typed: str, _: str | None) -> Choices:
    return suggest(typed, naming.player_choices(table.characters))


def controlled(table: Table, typed: str, _: str | None) -> Choices:
    return suggest(
        typed,
        naming.player_choices(character for character in table.characters if table.is_gm or table.owns(character)),
    )


def npcs(table: Table, typed: str, _: str | None) -> Choices:
    return _npcs(table, typed) if table.is_gm else []


def anyone(table: Table, typed: str, _: str | None) -> Choices:
    return players(table, typed, None) + _npcs(table, typed)


def known_to_table(table: Table, typed: str, _: str | None) -> Choices:
    return players(table, typed, None) + _npcs(table.public, typed)


def listed(source: Source) -> Source:
    """A source for an option that takes several names or `party`. It completes the last name, and keeps the rest."""

    def complete(table: Table, typed: str, character: str | None) -> Choices:
        before, comma, last = typed.rpartition(",")
        party = suggest(last, [Choice(None, naming.PARTY, naming.PARTY, naming.PARTY)])
        found = party + source(table, last.strip(), character)
        if not comma:
            return found
        texts = (f"{before}, {choice.label}" for choice in found)
        return [Choice(None, text, text, text) for text in texts if len(text) <= 100]

    return complete


def complications(table: Table, typed: str, _: str | None) -> Choices:
    return suggest(typed, reversed(softening.complication_choices(table)))


def _whose(table: Table, character: str | None) -> Character:
    if character and table.is_gm:
        return naming.anyone(table, character)
    return naming.acting(table, character)


def from_sheet(choices: Callable[[Sheet], Iterable[Choice[Any]]]) -> Source:
    def complete(table: Table, typed: str, character: str | None) -> Choices:
        # A typed number is an answer in itself. Offering "Curiosity 5" for it would put the wrong thing under Enter.
        return [] if read_number(typed) is not None else suggest(typed, choices(_whose(table, character).sheet))

    return complete


theme_names = from_sheet(sheet_lines.theme_choices)
focuses = from_sheet(sheet_lines.focus_choices)
core_values = from_sheet(lambda sheet: sheet_lines.rating_choices(sheet.core_values))
professions = from_sheet(sheet_lines.profession_choices)
capabilities = from_sheet(lambda sheet: sheet_lines.rating_choices(sheet.capabilities))
