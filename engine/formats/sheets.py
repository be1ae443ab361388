"""Character sheets as text and as CSV. `docs/sheets.md` describes the format."""

import re
from dataclasses import dataclass

from engine.formats.decoding import decode
from engine.formats.posts import read_post
from engine.formats.report import Report, SheetMistakes, quote, sentences
from engine.formats.tables import read_table
from engine.formats.writing import write_csv, write_text
from engine.rules.names import name_key
from engine.rules.sheet import Sheet

__all__ = [
    "FILE_BYTES",
    "MOST_SHEETS",
    "SHEET_LENGTH",
    "Reading",
    "SheetMistakes",
    "read_file",
    "read_text",
    "write_csv",
    "write_text",
]

SHEET_LENGTH = 4000
FILE_BYTES = 1024 * 1024
MOST_SHEETS = 1000

# Discord colours a code block with these.
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_TOO_BIG = "This is over 1 MiB. Split it into smaller files."
_TOO_LONG = f"This sheet is longer than {SHEET_LENGTH:,} characters when written out. Shorten it, the Notes first."
_NO_SHEET = (
    "No character was found. A sheet needs lines such as “Name: Ada” and “Capabilities: Cognitech 3”; "
    "a table needs a header such as “Name,Biotech,Cognitech” and a row under it."
)


@dataclass(frozen=True)
class Reading:
    """`skipped` says, in plain sentences that may quote the text, what was not understood or not kept."""

    sheets: tuple[Sheet, ...]
    skipped: tuple[str, ...]


def read_text(text: str, *, npc: bool) -> Reading:
    """The one or more sheets in what was typed or pasted. Raises `SheetMistakes` unless all of them are sound."""
    if len(text) > FILE_BYTES:
        raise SheetMistakes(_TOO_BIG)
    return _read(text, npc, Report())


def read_file(data: bytes, *, npc: bool) -> Reading:
    """The same for a text or CSV file."""
    if len(data) > FILE_BYTES:
        raise SheetMistakes(_TOO_BIG)
    report = Report()
    return _read(decode(data, report), npc, report)


def _read(text: str, npc: bool, report: Report) -> Reading:
    text = _COLOUR.sub("", text)
    sheets: list[Sheet] = []
    first_lines: dict[str, int] = {}
    for count, draft in enumerate(read_table(text, report) or read_post(text, report), 1):
        if count > MOST_SHEETS:
            raise SheetMistakes(f"This holds more than {MOST_SHEETS:,} sheets. Split it into smaller files.")
        # However it is dressed, this much can't come down to a sheet's length.
        if draft.length > 3 * SHEET_LENGTH:
            report.mistake(draft.line, _TOO_LONG)
            continue
        before = len(report.mistakes)
        sheet = draft.sheet(npc=npc)
        if len(sheet.notes) > SHEET_LENGTH or (
            len(report.mistakes) == before and len(write_text([sheet])) > SHEET_LENGTH
        ):
            report.mistake(draft.line, _TOO_LONG)
        key, line = name_key(sheet.name), draft.line_of("name")
        if key in first_lines:
            report.mistake(line, f"There is already a sheet for {quote(sheet.name)}, on line {first_lines[key]}.")
        elif key:
            first_lines[key] = line
        sheets.append(sheet)
    if report.mistakes or not sheets:
        raise SheetMistakes(*(sentences(report.mistakes) or [_NO_SHEET]))
    return Reading(tuple(sheets), sentences(report.skipped))
