"""`/read`: what a character's Nanotech and Metatech tell them of someone else, and of a duel with them."""

from dataclasses import dataclass

from engine.play.conflicts import entrants, lineup
from engine.play.conflicts.forecast import Forecast, check_reader, forecast
from engine.play.conflicts.options import SideOptions
from engine.play.runner import action
from engine.play.shared import naming, sheet_lines
from engine.play.shared.roster import require_scored
from engine.play.shared.table import Table
from engine.records.base import Who
from engine.records.conflicts import Conflict
from engine.records.events import TargetRead
from engine.rules import Rating


@dataclass(frozen=True)
class Insight:
    """What was read. A part is None if the reader's scores are too low for it."""

    reader: Who
    target: Who
    capabilities: tuple[Rating, ...] | None
    core_values: tuple[Rating, ...] | None
    professions: tuple[Rating, ...] | None
    fate: Forecast | None = None


@action
def read(table: Table, target: str, character: str | None) -> Insight:
    reader = naming.acting(table, character)
    other = naming.anyone(table.public, target)
    body, mind = reader.sheet.reads_capabilities, reader.sheet.reads_people
    check_reader(reader)
    require_scored(other)
    table.record(TargetRead(reader.who, other.who), reader)
    sheet = other.sheet
    professions = tuple(choice.thing for choice in sheet_lines.profession_choices(sheet))
    duel = tuple(
        lineup.participants(side, [entrants.of(who)], SideOptions())[0] for side, who in enumerate((reader, other))
    )
    fate = forecast(table, Conflict("", 0, "", duel), reader, {}) if other != reader else None
    return Insight(
        reader=reader.who,
        target=other.who,
        capabilities=sheet.capabilities if body else None,
        core_values=sheet.core_values if mind else None,
        professions=professions if mind else None,
        fate=fate,
    )
