"""What players' characters and NPCs have in common."""

import zlib
from dataclasses import dataclass, replace

from engine.formats.sheets import write_text
from engine.play.receipt import Receipt
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import NpcRevealed
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.names import name_key
from engine.rules.refusals import NotNow


@dataclass(frozen=True)
class SheetView:
    """`player` is None for an NPC, whose sheet only a GM ever gets."""

    id: str
    sheet: Sheet
    text: str
    player: str | None

    @property
    def version(self) -> str:
        return version_of(self.sheet)


class ChangedSince(NotNow):
    """`now` is the sheet that saving would write over."""

    def __init__(self, now: SheetView) -> None:
        super().__init__("{}'s sheet has changed since you opened it, so nothing was saved.", now.sheet.name)
        self.now = now


def version_of(sheet: Sheet) -> str:
    return f"{zlib.crc32(write_text([sheet]).encode()):x}"


def require_unchanged(table: Table, character: Character, seen: str) -> None:
    """`seen` is the version that an edit began from. A form from the first release has none."""
    if seen and seen != version_of(character.sheet):
        raise ChangedSince(sheet_view(table, character))


def sheet_view(table: Table, character: Character) -> SheetView:
    player = None if character.npc else table.player(character).name
    return SheetView(character.id, character.sheet, write_text([character.sheet]), player)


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


def unhide(table: Table, npc: Character) -> Receipt[NpcRevealed]:
    if not npc.hidden:
        raise NotNow("{} isn't hidden.", npc.name)
    table.ledger.update(replace(npc, hidden=False, sheet=replace(npc.sheet, hidden=False)))
    return table.record(NpcRevealed(npc.who), publish=True)
