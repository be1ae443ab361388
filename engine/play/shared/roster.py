"""The views, checks and changes that apply to a stored sheet, whether it is a player character's or an NPC's."""

import zlib
from dataclasses import dataclass, replace

from engine.formats.sheets import SHEET_LENGTH, write_text
from engine.formats.sheets.entries import core_value as standard_core_value
from engine.play.receipt import Receipt
from engine.play.shared import open_effects
from engine.play.shared.open_effects import EffectView
from engine.play.shared.table import Table
from engine.play.shared.typists import credited
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import NpcRevealed
from engine.records.rows import Character
from engine.rules import Rating, Sheet
from engine.rules.names import clean, name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.review import mistakes


@dataclass(frozen=True)
class SheetView:
    """A sheet to show or edit, with its `text` for the form. `player` is None for an NPC, which only a GM sees."""

    id: str
    sheet: Sheet
    text: str
    player: str | None
    effects: tuple[EffectView, ...] = ()

    @property
    def version(self) -> str:
        return version_of(self.sheet)


class ChangedSince(NotNow):
    """Someone else changed a sheet while it was being edited. `now` is what saving would write over."""

    def __init__(self, now: SheetView) -> None:
        super().__init__("{}'s sheet has changed since you opened it, so nothing was saved.", now.sheet.name)
        self.now = now


def version_of(sheet: Sheet) -> str:
    return f"{zlib.crc32(write_text([sheet]).encode()):x}"


def require_unchanged(table: Table, character: Character, seen: str) -> None:
    """Refuses an edit that began from another version, `seen`. A form from the first release names none."""
    if seen and seen != version_of(character.sheet):
        raise ChangedSince(sheet_view(table, character))


def sheet_view(table: Table, character: Character) -> SheetView:
    player = None if character.npc else table.player(character).name
    return SheetView(character.id, character.sheet, write_text([character.sheet], npc=character.npc), player)


def view_with_effects(table: Table, character: Character) -> SheetView:
    """The sheet with the open Effects that the caller may know, the heaviest first."""
    effects = sorted(open_effects.on(table, [character.id]), key=lambda view: -view.note.level.price)
    return replace(sheet_view(table, character), effects=tuple(effects))


def from_sheet(character_id: str, seat_id: str, sheet: Sheet, *, npc: bool) -> Character:
    return Character(character_id, seat_id, npc, sheet.name, name_key(sheet.name), sheet.hidden, sheet)


def require_out_of_conflict(table: Table, character: Character) -> None:
    if any(character.id in conflict.mentions for conflict in table.ledger.find(Conflict, state=ConflictState.OPEN)):
        raise NotNow(
            "{} is in an open conflict. Resolve or cancel it first: `/status` calls its card up.", character.name
        )
    table.ledger.relied_on.add(departure(character.id))


def departure(character_id: str) -> str:
    """The mark of retiring or deleting someone, which stops an undo from putting them back into a conflict."""
    return f"Left/{character_id}"


def require_scored(character: Character) -> None:
    """Refuses to work anything out for an NPC that has no scores yet."""
    if not character.sheet.scored:
        raise NotNow(
            "{} has no scores yet. The GM gives them in their first conflict, or with `/npc edit`.", character.name
        )


def keep_scores(
    table: Table,
    npc: Character,
    *,
    capability: Rating,
    core_value: Rating | None = None,
    profession: Rating | None = None,
) -> Character:
    """Puts the scores that the GM gave for a conflict on an NPC's sheet. The caller records the action."""
    table.require_gm("give an NPC its scores")
    sheet = replace(
        npc.sheet,
        capabilities=_with_rating(npc.sheet.capabilities, capability, "Capability"),
        core_values=_with_rating(npc.sheet.core_values, core_value and standard_core_value(core_value), "Core Value"),
        professions=_with_rating(npc.sheet.professions, profession, "Profession"),
    )
    if found := mistakes(sheet, npc=True):
        raise BadInput("{}", found[0].text)
    if len(write_text([sheet])) > SHEET_LENGTH:
        raise BadInput("{}'s sheet has no room for scores. Shorten its notes with `/npc edit`.", npc.name)
    typist = table.sit(table.caller.person).id
    return table.ledger.update(credited(replace(npc, sheet=sheet), npc, typist))


def _with_rating(ratings: tuple[Rating, ...], given: Rating | None, unnamed: str) -> tuple[Rating, ...]:
    if given is None:
        return ratings
    new = Rating(clean(given.name) or unnamed, given.score)
    by_name = {name_key(rating.name): rating for rating in (*ratings, new)}
    return tuple(by_name.values())


def unhide(table: Table, npc: Character) -> Receipt[NpcRevealed]:
    if not npc.hidden:
        raise NotNow("{} isn't hidden.", npc.name)
    table.ledger.update(replace(npc, hidden=False, sheet=replace(npc.sheet, hidden=False)))
    return table.record(NpcRevealed(npc.who), publish=True)
