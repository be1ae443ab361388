"""Gives the GM the whole cast as a file that `/npc import` reads back."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from engine.formats.sheets import fits, read_text, write_csv, write_text, write_xlsx
from engine.play.caller import Caller
from engine.play.runner import Runner, multi_step, query
from engine.play.shared.table import Table
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.refusals import LimitReached, NotNow

Format = Literal["text", "csv", "xlsx"]

EXAMPLE = """\
Name: Harbour Guard
Faction: The Port Authority
Wants: A quiet night
Capabilities: Biotech 2, Cognitech 2, Metatech 2, Nanotech 2, Stringtech 3
Core Values: Self-Preservation 4, Duty 3
Professions: Police 2
Hidden: no"""
_WRITERS: dict[Format, Callable[[Sequence[Sheet]], bytes]] = {
    "text": lambda sheets: write_text(sheets, npc=True).encode(),
    "csv": partial(write_csv, npc=True),
    "xlsx": partial(write_xlsx, npc=True),
}


@dataclass(frozen=True)
class CastFile:
    format: Format
    data: bytes
    is_example: bool


@multi_step
async def export_file(runner: Runner, caller: Caller, format: Format = "text") -> CastFile:
    """The cast. If it is empty, the GM gets a spreadsheet to start from, with the header and one example."""
    sheets = await _sheets()(runner, caller)
    if is_example := not sheets:
        sheets = read_text(EXAMPLE, npc=True).sheets
        format = "csv" if format == "csv" else "xlsx"
    data = await asyncio.to_thread(_WRITERS[format], sheets)
    if not fits(data):
        raise LimitReached(
            "The cast is too big for one file that could be imported again. `/game export` holds it all."
        )
    return CastFile(format, data, is_example)


@multi_step
async def export(runner: Runner, caller: Caller, *, as_csv: bool) -> bytes:
    """The cast as text or CSV, and never an example. Programs written against earlier releases call this."""
    file = await export_file("csv" if as_csv else "text")(runner, caller)
    if file.is_example:
        raise NotNow("The cast is empty. `/npc create` or `/npc import` fills it.")
    return file.data


@query
def _sheets(table: Table) -> Sequence[Sheet]:
    table.require_gm("see or change the cast")
    npcs = sorted(table.ledger.find(Character, npc=True), key=lambda character: character.name_key)
    return [character.sheet for character in npcs]
