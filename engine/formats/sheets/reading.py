"""From a file or a paste to its sheets, within the limits."""

import re
from dataclasses import dataclass

from engine.formats.decoding import decode
from engine.formats.quoting import quote
from engine.formats.sheets.posts import read_post
from engine.formats.sheets.report import Report, SheetMistakes, sentences
from engine.formats.sheets.tables import read_table
from engine.formats.sheets.writing import write_text
from engine.rules.names import name_key
from engine.rules.sheet import Sheet

SHEET_LENGTH = 4000
FILE_BYTES = 1024 * 1024
MOST_SHEETS = 1000

# Discord colours a code block with these.
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_TOO_BIG = "This is over 1 MiB. Split it into smaller files."
_TOO_LONG = f"This sheet is longer than {SHEET_LENGTH:,} characters when written out. Shorten it, the Notes first."
_NOT_TEXT = (
    "This file isn't text that can be read. Save it as plain text (.txt) or CSV, in UTF-8, "
    "or paste its text into the form."
)
_NOT_UNICODE = (
    "This file isn't Unicode, so it was read as {}. If its accents look wrong, save it as UTF-8 "
    "(Save As, then “UTF-8” or “CSV UTF-8”) and send it again."
)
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
    return _read(text, npc)


def read_file(data: bytes, *, npc: bool) -> Reading:
    """The same for a text or CSV file."""
    if len(data) > FILE_BYTES:
        raise SheetMistakes(_TOO_BIG)
    try:
        text, encoding, unicode = decode(data)
    except UnicodeError:
        raise SheetMistakes(_NOT_TEXT) from None
    if "\0" in text.rstrip("\0"):
        raise SheetMistakes(_NOT_TEXT)
    return _read(text, npc) if unicode else _read(text, npc, _NOT_UNICODE.format(encoding))


def _read(text: str, npc: bool, *about_the_file: str) -> Reading:
    if len(text) > FILE_BYTES:
        raise SheetMistakes(_TOO_BIG)
    text, report = _COLOUR.sub("", text), Report()
    sheets: list[Sheet] = []
    first_lines: dict[str, int] = {}
    for count, draft in enumerate(read_table(text, report) or read_post(text, report), 1):
        if count > MOST_SHEETS:
            raise SheetMistakes(f"This holds more than {MOST_SHEETS:,} sheets. Split it into smaller files.")
        # However it is formatted, this much can't come down to a sheet's length.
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
        raise SheetMistakes(*(sentences(report.mistakes) or [_NO_SHEET]), *about_the_file)
    return Reading(tuple(sheets), (*about_the_file, *sentences(report.skipped)))
