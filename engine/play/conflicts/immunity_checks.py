"""What the GM's new words in a conflict must not do: ignore a Plot Immunity, or name a hidden NPC."""

from engine.play.shared import hazards, hidden_names, naming
from engine.play.shared.questions import AskFirst
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.conflicts import Conflict, Intent
from engine.records.rows import Character


def check(table: Table, conflict: Conflict) -> None:
    """Before `conflict` is written. Only what is new in it is looked at."""
    if not table.is_gm:
        return
    before = table.ledger.peek(Conflict, conflict.id)
    characters = naming.loaded(table, conflict.mentions)
    old = _threats(before, characters) if before else []
    doubts = []
    try:
        hazards.check(table, [threat for threat in _threats(conflict, characters) if threat not in old])
    except AskFirst as question:
        doubts.append(question)
    if table.caller.ask_first:
        hidden = (characters[key].name for key in conflict.mentions if key in characters and characters[key].hidden)
        doubts += hidden_names.doubts(_public_words(conflict) - _public_words(before), hidden)
    if doubts:
        raise AskFirst(
            " ".join(doubt.template for doubt in doubts), *(value for doubt in doubts for value in doubt.values)
        )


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


def _public_words(conflict: Conflict | None) -> set[str]:
    if conflict is None:
        return set()
    goals = [participant.goal for participant in conflict.participants]
    declared = [said.description for participant in conflict.participants for said in participant.declarations]
    return {words.text for words in (conflict.narration, *goals, *declared) if words}
