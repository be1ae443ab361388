"""Player characters and NPCs."""

from dataclasses import dataclass, replace

from engine.records.base import SOMEONE, Id, NameKey, OwnText, Row, Who, Words
from engine.records.declarations import Ceiling, Index, Public, Stored
from engine.rules import Sheet

PLAYER_CHARACTERS = Ceiling(
    200, "player characters in a game", "`/character edit` can reuse one.", where={"npc": [False]}
)
NPCS = Ceiling(1_000, "NPCs in a game", "`/npc delete` makes room.", where={"npc": [True]}, import_factor=2)


@dataclass(frozen=True, slots=True)
class Character(Row):
    """`seat_id` is the player or, for an NPC, the GM who wrote it. `name`, `name_key` and `hidden` repeat the sheet.

    `offered`: prepared by the GM, and waiting for a player. `ready_made`: which of ours it was claimed from.
    `typed`: the sheet's texts that someone else typed.
    """

    STORED = Stored(
        "character", indexes=(Index("ix_character_seat", ("seat_id", "npc")),), unique=("game_id", "npc", "name_key")
    )
    PUBLIC = Public(unless="hidden", partly="npc")
    CEILINGS = (PLAYER_CHARACTERS, NPCS)
    REFERENCES = {"seat_id": "Seat"}
    id: Id
    seat_id: Id
    npc: bool
    name: str
    name_key: NameKey
    hidden: bool
    sheet: Sheet
    retired: bool = False
    offered: bool = False
    ready_made: OwnText | None = None
    typed: tuple[Words, ...] = ()

    @property
    def marks(self) -> tuple[str, ...]:
        return self.id, f"Name/{self.npc}/{self.name_key}"

    @property
    def who(self) -> Who:
        return Who(self.words(self.name), self.id)

    @property
    def seen_as(self) -> Who:
        """As the table knows them."""
        return replace(SOMEONE, hidden_id=self.id) if self.hidden else self.who

    def words(self, text: str) -> Words:
        """Text copied from this sheet."""
        typists = dict.fromkeys(part.by for part in self.typed if part.by and part.text in text)
        return Words(text, self.seat_id, tuple(typists))
