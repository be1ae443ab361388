"""Ready-made characters, which any player can claim: those that the GM has prepared, and those that we ship."""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from engine.formats.sheets import read_text
from engine.play.characters import saving
from engine.play.characters.saving import SheetSaved
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared.table import Table
from engine.records.events import CharacterOffered
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.names import clean
from engine.rules.refusals import NotNow


@dataclass(frozen=True)
class ReadyMade:
    """`key` is the id of one that a GM `prepared`, or else one of `ours`."""

    key: str
    sheet: Sheet
    prepared: bool


@dataclass(frozen=True)
class Unclaimed:
    characters: list[ReadyMade]
    for_gm: bool


@cache
def ours() -> dict[str, Sheet]:
    """The sheets that we ship, by key. Claims and posted buttons hold the keys, so the file's order must not change."""
    sheets = read_text(files(__package__).joinpath("ready_made.txt").read_text("utf-8"), npc=False).sheets
    return {f"ours{number}": sheet for number, sheet in enumerate(sheets, 1)}


def _unclaimed(table: Table) -> list[ReadyMade]:
    everyone = sorted(table.ledger.find(Character, npc=False), key=lambda character: character.name_key)
    claimed = {character.ready_made for character in everyone}
    return [
        *(ReadyMade(character.id, character.sheet, True) for character in everyone if character.offered),
        *(ReadyMade(key, sheet, False) for key, sheet in ours().items() if key not in claimed),
    ]


def _find(table: Table, key: str) -> ReadyMade:
    for found in _unclaimed(table):
        if found.key == key:
            return found
    raise NotNow("That character has been claimed or withdrawn. `/character pick` shows who is left.")


look = query(_find)


@query
def unclaimed(table: Table) -> Unclaimed:
    return Unclaimed(_unclaimed(table), table.is_gm)


@action
def claim(table: Table, key: str, name: str = "") -> SheetSaved:
    found, seat = _find(table, key), table.sit(table.caller.person)
    sheet = replace(found.sheet, name=clean(name) or found.sheet.name)
    saving.require_sound(sheet)
    old = table.need(Character, key) if found.prepared else None
    if same := saving.namesake(table, sheet, seat, but=old):
        which = "a retired character" if same.retired else "a character"
        raise NotNow(f"You already have {which} called {{}}. Choose another name.", sheet.name)
    claimed = saving.store(table, old, seat.id, sheet, ready_made=None if found.prepared else key)
    return saving.join(table, claimed)


@action
def withdraw(table: Table, key: str) -> Receipt[CharacterOffered]:
    """Takes one of the GM's characters off the list. It stays on record as a retired character."""
    table.require_gm("withdraw a ready-made character")
    character = table.need(Character, _find(table, key).key)
    table.ledger.update(replace(character, offered=False))
    return table.record(CharacterOffered(character.who, False))
