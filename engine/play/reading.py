"""Reading people."""

from dataclasses import dataclass

from engine.play.runner import action
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import Who
from engine.records.events import TargetRead
from engine.rules import Rating
from engine.rules.refusals import NotAllowed


@dataclass(frozen=True)
class Insight:
    """None where the reader's scores don't reach."""

    reader: Who
    target: Who
    capabilities: tuple[Rating, ...] | None
    core_values: tuple[Rating, ...] | None
    professions: tuple[Rating, ...] | None


@action
def read(table: Table, target: str, character: str | None) -> Insight:
    reader = naming.acting(table, character)
    other = naming.anyone(table, target, hidden_too=False)
    body, mind = reader.sheet.reads_capabilities, reader.sheet.reads_people
    if not (body or mind):
        raise NotAllowed("Reading people takes Nanotech 3 or Metatech 3, and {} has neither.", reader.name)
    table.record(TargetRead(reader.who, other.who), reader, secret=True)
    sheet = other.sheet
    professions = tuple(choice.thing for choice in naming.profession_choices(sheet))
    person = (sheet.core_values, professions) if mind else (None, None)
    return Insight(reader.who, other.who, sheet.capabilities if body else None, *person)
