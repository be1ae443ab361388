"""Reads the sheets in a file or a paste, whichever format it is in, and checks them against the limits."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.formats.decoding import decode
from engine.formats.quoting import quote
from engine.formats.sheets._delimited import read_delimited
from engine.formats.sheets._size import is_zip
from engine.formats.sheets._tabs import choose_tabs
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.limits import FILE_BYTES, MOST_LINES, MOST_SHEETS, SHEET_LENGTH, TOO_BIG
from engine.formats.sheets.posts import read_post
from engine.formats.sheets.report import Report, SheetMistakes, sentences
from engine.formats.sheets.writing import write_text
from engine.rules.names import name_key
from engine.rules.sheet import Sheet

# Discord colours a code block with these.
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_TOO_LONG = f"This sheet is longer than {SHEET_LENGTH:,} characters when written out. Shorten it, the Notes first."
_NOT_TEXT = (
    "This file isn't text that can be read, or an .xlsx workbook. Save a spreadsheet as .xlsx, with no password. "
    "Save anything else as plain text (.txt) or CSV, in UTF-8, or paste its text into the form."
)
_NOT_UNICODE = (
    "This file isn't Unicode, so it was read as {}. If its accents look wrong, save it as UTF-8 "
    "(Save As, then “UTF-8” or “CSV UTF-8”) and send it again."
)
_NO_SHEET = (
    "No character was found. A sheet needs lines such as “Name: Ada” and “Capabilities: Cognitech 3”; "
    "a table needs a header such as “Name,Biotech,Cognitech” and a row under it."
)
_NO_NPC = (
    "No character was found. An NPC needs a line such as “Name: Quill”; "
    "a table needs a header such as “Name,Faction” and a row under it."
)


@dataclass(frozen=True)
class Reading:
    """`skipped` says, in plain sentences that may quote the text, what was left out, and which tabs were read.

    `hidden_stated` has the name key of each sheet that says whether it is hidden.
    """

    sheets: tuple[Sheet, ...]
    skipped: tuple[str, ...]
    hidden_stated: frozenset[str] = field(default=frozenset(), compare=False)


def read_text(text: str, *, npc: bool) -> Reading:
    """The one or more sheets in what was typed or pasted. Raises `SheetMistakes` unless all of them are sound."""
    return _read_text(text, npc)


def read_file(data: bytes, *, npc: bool) -> Reading:
    """The same for a text, CSV or .xlsx file."""
    if len(data) > FILE_BYTES:
        raise SheetMistakes(TOO_BIG)
    if is_zip(data):
        return _read_workbook(data, npc)
    try:
        text, encoding, unicode = decode(data)
    except UnicodeError:
        raise SheetMistakes(_NOT_TEXT) from None
    if "\0" in text.rstrip("\0"):
        raise SheetMistakes(_NOT_TEXT)
    return _read_text(text, npc, [] if unicode else [_NOT_UNICODE.format(encoding)])


def _read_workbook(data: bytes, npc: bool) -> Reading:
    from engine.formats.sheets._xlsx_reading import read_tabs  # slow to import, and seldom needed

    try:
        tabs = read_tabs(data)
    except ValueError:
        raise SheetMistakes(_NOT_TEXT) from None
    chosen = choose_tabs(tabs, npc=npc)
    return _reading(chosen.drafts, chosen.reports, npc, chosen.remarks)


def _read_text(text: str, npc: bool, about_the_file: Sequence[str] = ()) -> Reading:
    if len(text) > FILE_BYTES or max(map(text.count, _LINE_ENDS)) > MOST_LINES:
        raise SheetMistakes(TOO_BIG)
    text = _COLOUR.sub("", text)
    report = Report()
    drafts = read_delimited(text, report, npc=npc) or read_post(text, report, npc=npc)
    return _reading(drafts, [report], npc, about_the_file)


def _reading(drafts: Iterable[Draft], reports: list[Report], npc: bool, about_the_file: Sequence[str]) -> Reading:
    sheets: list[Sheet] = []
    by_name: dict[str, Draft] = {}
    for count, draft in enumerate(drafts, 1):
        if count > MOST_SHEETS:
            raise SheetMistakes(f"This holds more than {MOST_SHEETS:,} sheets. Split it into smaller files.")
        if sheet := _sheet(draft):
            sheets.append(sheet)
            if sheet.name and (first := by_name.setdefault(name_key(sheet.name), draft)) is not draft:
                draft.report.mistake(draft.line_of("name"), _repeated(draft, first))
    if mistakes := sentences((report.tab, report.mistakes) for report in reports):
        raise SheetMistakes(*mistakes, *about_the_file)
    skipped = sentences((report.tab, report.skipped) for report in reports)
    if not sheets:
        raise SheetMistakes(_NO_NPC if npc else _NO_SHEET, *about_the_file, *skipped[:3])
    hidden_stated = frozenset(key for key, draft in by_name.items() if draft.states("Hidden"))
    return Reading(tuple(sheets), (*about_the_file, *skipped), hidden_stated)


def _sheet(draft: Draft) -> Sheet | None:
    """None if the draft has a mistake that makes the rest of it not worth checking."""
    report = draft.report
    if draft.unknown:
        return None
    # However it is formatted, this much can't come down to a sheet's length.
    if draft.length > 3 * SHEET_LENGTH:
        report.mistake(draft.line, _TOO_LONG)
        return None
    before = len(report.mistakes)
    sheet = draft.sheet()
    sound = len(report.mistakes) == before
    if len(sheet.notes) > SHEET_LENGTH or (sound and len(write_text([sheet])) > SHEET_LENGTH):
        report.mistake(draft.line, _TOO_LONG)
    return sheet


def _repeated(draft: Draft, first: Draft) -> str:
    already = f"There is already a sheet for {quote(draft.name)}"
    if first.report is draft.report:
        return f"{already}, on line {first.line_of('name')}."
    return f"{already}, on the tab {quote(first.report.tab)}. Hide the tab that shouldn't be read."
