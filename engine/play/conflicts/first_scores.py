"""An NPC that has only a name gets its scores in its first conflict, and keeps them on its sheet."""

import re
from dataclasses import replace

from engine.play.shared import roster
from engine.play.shared.table import Table
from engine.records.conflicts import Approach, Conflict, Pick
from engine.records.rows import Character
from engine.rules import Rating
from engine.rules.names import Choice, clean, pick
from engine.rules.refusals import BadInput, within
from engine.rules.sheet import CAPABILITIES, CAPABILITY_RANGE, CORE_VALUE_RANGE, PROFESSION_RANGE

_NAME_AND_SCORE = re.compile(r"([^\W\d].*?)[ :]*(\d{1,3})")
_CAPABILITIES = [Choice(name, name, name, name) for name in CAPABILITIES]
_NAME_THE_CAPABILITY = (
    "{} has no scores yet. Give the Capability's name and score, as in `Metatech 4`, so that its sheet can keep them."
)


def _typed_rating(typed: str | None, what: str, allowed: range) -> Rating | None:
    found = _NAME_AND_SCORE.fullmatch(clean(typed or ""))
    return Rating(found[1], within(f"A {what}", int(found[2]), allowed)) if found else None


def with_typed(
    npc: Character, core_value: str | None, profession: str | None, capability: str | None
) -> tuple[Character, list[str | None]]:
    """The NPC as if its sheet had each of these that is typed like `Order 3`, and what picks the three from it."""
    sheet = npc.sheet
    if value := _typed_rating(core_value, "Core Value", CORE_VALUE_RANGE):
        sheet, core_value = replace(sheet, core_values=(value,)), value.name
    if trained := _typed_rating(profession, "Profession", PROFESSION_RANGE):
        sheet, profession = replace(sheet, professions=(trained,)), trained.name
    if means := _typed_rating(capability, "Capability", CAPABILITY_RANGE):
        capability = pick(means.name, _CAPABILITIES, "Capability")
        sheet = replace(sheet, capabilities=(Rating(capability, means.score),))
    elif capability and not capability.strip().isdecimal():
        raise BadInput(_NAME_THE_CAPABILITY, npc.name)
    return replace(npc, sheet=sheet), [core_value, profession, capability]


def require_named_capability(character: Character | None, approach: Approach) -> None:
    if character and not character.sheet.scored and not (approach.capability and approach.capability.name):
        raise BadInput(_NAME_THE_CAPABILITY, character.name)


def _rating(picked: Pick | None) -> Rating | None:
    """A bare 0 means that none applies, so there is nothing to keep."""
    return Rating(str(picked.name or ""), picked.score) if picked and (picked.name or picked.score) else None


def keep(table: Table, conflict: Conflict) -> None:
    """Put the approach of each NPC that has no scores on its sheet, as part of the GM's action."""
    for participant in conflict.participants if table.is_gm else ():
        approach, npc = participant.approach, table.ledger.peek(Character, participant.character_id)
        capability = _rating(approach.capability)
        if npc and not npc.sheet.scored and approach.scores and capability and capability.name:
            core_value, profession = _rating(approach.core_value), _rating(approach.profession)
            roster.keep_scores(table, npc, capability=capability, core_value=core_value, profession=profession)
