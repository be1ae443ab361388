"""What players' characters and NPCs have in common."""

from dataclasses import dataclass

from engine.formats.sheets import write_text
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, ConflictState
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
