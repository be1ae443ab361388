"""From a file or a paste to its sheets, within the limits."""

import re
from dataclasses import dataclass, field

from engine.formats.decoding import decode
from engine.formats.quoting import quote
from engine.formats.sheets.labels import is_blank
from engine.formats.sheets.leftovers import looks_like_entries
from engine.formats.sheets.limits import FILE_BYTES, MOST_LINES, MOST_SHEETS, SHEET_LENGTH, TOO_BIG
from engine.formats.sheets.posts import read_post
from engine.formats.sheets.report import Report, SheetMistakes, sentences
from engine.formats.sheets.tables import read_table
from engine.formats.sheets.workbooks import as_text, read_tabs
from engine.formats.sheets.writing import write_text
from engine.rules.names import name_key
from engine.rules.sheet import Sheet

# Discord colours a code block with these.
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_TOO_LONG = f"This sheet is longer than {SHEET_LENGTH:,} characters when written out. Shorten it, the Notes first."
_NOT_TEXT = (
    "This file isn't text that can be read, or an .xlsx workbook. Save it as plain text (.txt) or CSV, in UTF-8, "
    "or paste its text into the form."
)
_NOT_UNICODE = (
    "This file isn't Unicode, so it was read as {}. If its accents look wrong, save it as UTF-8 "
    "(Save As, then “UTF-8” or “CSV UTF-8”) and send it again."
)
_ONE_TAB = "Only a workbook's first tab is read."
_NO_SHEET = (
    "No character was found. A sheet needs lines such as “Name: Ada” and “Capabilities: Cognitech 3”; "
    "a table needs a header such as “Name,Biotech,Cognitech” and a row under it."
)


@dataclass(frozen=True)
class Reading:
    """`skipped` says, in plain sentences that may quote the text, what was not understood or not kept.

    `hidden_stated` has the name key of each sheet that says whether it is hidden.
    """

    sheets: tuple[Sheet, ...]
    skipped: tuple[str, ...]
    hidden_stated: frozenset[str] = field(default=frozenset(), compare=False)


def read_text(text: str, *, npc: bool) -> Reading:
    """The one or more sheets in what was typed or pasted. Raises `SheetMistakes` unless all of them are sound."""
    return _read(text, npc)


def read_file(data: bytes, *, npc: bool) -> Reading:
    """The same for a text, CSV or .xlsx file."""
    if len(data) > FILE_BYTES:
        raise SheetMistakes(TOO_BIG)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, npc)
    try:
        text, encoding, unicode = decode(data)
    except UnicodeError:
        raise SheetMistakes(_NOT_TEXT) from None
    if "\0" in text.rstrip("\0"):
        raise SheetMistakes(_NOT_TEXT)
    return _read(text, npc) if unicode else _read(text, npc, _NOT_UNICODE.format(encoding))


def _read_workbook(data: bytes, npc: bool) -> Reading:
    try:
        tabs = list(read_tabs(data).items())
    except ValueError:
        raise SheetMistakes(_NOT_TEXT) from None
    for title, rows in tabs[1:]:
        if any(looks_like_entries(" ".join(row).strip()) for row in rows):
            raise SheetMistakes(f"The tab {quote(title)} has scores too. {_ONE_TAB} Move them there, or hide that tab.")
    others = ", ".join(quote(title) for title, _ in tabs[1:6])
    return _read(as_text(tabs[0][1]) if tabs else "", npc, *([f"{_ONE_TAB} Left out: {others}."] if others else []))


def _read(text: str, npc: bool, *about_the_file: str) -> Reading:
    if len(text) > FILE_BYTES or max(map(text.count, _LINE_ENDS)) > MOST_LINES:
        raise SheetMistakes(TOO_BIG)
    text, report = _COLOUR.sub("", text), Report()
    sheets: list[Sheet] = []
    first_lines: dict[str, int] = {}
    hidden_stated = set()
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
        if any(not is_blank(value) for _, value in draft.values["Hidden"]):
            hidden_stated.add(key)
        sheets.append(sheet)
    if report.mistakes or not sheets:
        raise SheetMistakes(*(sentences(report.mistakes) or [_NO_SHEET]), *about_the_file)
    return Reading(tuple(sheets), (*about_the_file, *sentences(report.skipped)), frozenset(hidden_stated))
