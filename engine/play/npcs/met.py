"""The NPCs whom the table has met, as the table knows them. Nothing here reads a secret."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import Who
from engine.store import appearances
from engine.store.appearances import Appearance


@dataclass(frozen=True)
class Met:
    who: Who
    portrait: str
    first_seen: Appearance
    last_seen: Appearance


def cast_met(table: Table) -> Sequence[Met]:
    """Every NPC that a public action names and that isn't hidden now, in the order that they were met."""
    seen = appearances.first_and_last(table.ledger)
    characters = naming.loaded(table.public, seen)
    met = [
        Met(who=npc.who, portrait=npc.sheet.portrait, first_seen=first, last_seen=last)
        for npc_id, (first, last) in seen.items()
        if (npc := characters.get(npc_id))
    ]
    return sorted(met, key=lambda one: (one.first_seen.number, str(one.who)))
