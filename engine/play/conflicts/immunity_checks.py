"""Holding the GM's names, goals and Complications in a conflict to the players' Plot Immunities."""

from engine.play.shared import hazards, naming
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.conflicts import Conflict, Intent
from engine.records.rows import Character


def check(table: Table, conflict: Conflict) -> None:
    """Call this before `conflict` is written. It looks only at what is new in it."""
    if not table.is_gm:
        return
    before = table.ledger.peek(Conflict, conflict.id)
    characters = naming.loaded(table, conflict.mentions)
    old = _threats(before, characters) if before else []
    hazards.check(table, [threat for threat in _threats(conflict, characters) if threat not in old])


def _threats(conflict: Conflict, characters: dict[str, Character]) -> list[tuple[Character, Words]]:
    """Each player's character, with the name, goal and declared Complication of each opponent whom the GM runs."""
    found = []
    for participant in conflict.participants:
        npc = characters.get(participant.character_id or "")
        for other in conflict.opponents(participant) if not npc or npc.npc else ():
            victim, declared = characters.get(other.character_id or ""), participant.declared(other.id)
            harm = declared.description if declared.intent is Intent.COMPLICATION else None
            if victim and not victim.npc:
                name = npc.who.name if npc else participant.name
                found += [(victim, words) for words in (name, participant.goal, harm) if words]
    return found
