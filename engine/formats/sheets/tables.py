"""Sheets as a table: CSV, cells pasted from a spreadsheet, or Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from engine.formats.quoting import quote
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.formulas import restore
from engine.formats.sheets.labels import (
    COLUMN_TITLES,
    LISTS,
    NUMBERS,
    RATED,
    SWITCHES,
    field_of,
    near_field,
    number_of,
    word,
)
from engine.formats.sheets.leftovers import is_not_kept, leave_out
from engine.formats.sheets.limits import MOST_CELLS, TOO_BIG
from engine.formats.sheets.report import Report, SheetMistakes
from engine.rules.names import clean
from engine.rules.sheet import CAPABILITIES

Row = tuple[int, list[str]]

_DELIMITERS = ",;\t|，"
_HEADER_WITHIN = 50
_HEADER_LENGTH = 20_000
_RULE = re.compile(r"[-:=+ ]*+")


def read_table(text: str, report: Report) -> Iterator[Draft] | None:
    """None if the text isn't a table."""
    lines = io.StringIO(text, newline=None).readlines()
    top = list(islice(((at, line) for at, line in enumerate(lines) if line.strip(" \t\n,;")), _HEADER_WITHIN))
    for place, (at, line) in enumerate(top):
        if re.match(r"(?i)\W*+name\W{0,2}: ", line):
            return None
        for delimiter in _DELIMITERS:
            cells = _cells(line, delimiter)
            fields = set(map(_column, cells)) - {""}
            if across := len(fields) > 1 and (
                "Name" in fields or (len(fields) > 2 and delimiter in ",;" and not place)
            ):
                across = not any(":" in cell.strip().rstrip(":") for cell in cells if _column(cell))
            if across or _runs_down(cells, [line for _, line in top[place + 1 :]], delimiter):
                for number, title in top[:place]:
                    if not re.fullmatch(r'(?i)"?sep=.?"?[,;\t]*+|```\w*+', title.strip("\ufeff \n")):
                        text = title.strip().strip(delimiter)
                        leave_out(report, number + 1, text, f"{quote(text)} is above the table, and was left out.")
                rows = _rows(lines, at, delimiter, report)
                return _across(rows, delimiter, report) if across else _down(rows, report)
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter not in line:
        return []
    return next(csv.reader([line[:_HEADER_LENGTH]], delimiter=delimiter, skipinitialspace=True))


def _column(title: str) -> str:
    """The field of a column such as `Biotech (1-5)` or `Core Value 2`."""
    if len(title) > 80:
        return ""
    title = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", title)
    numbered = field_of(title.rstrip("0123456789# "))
    return field_of(title) or (numbered if numbered in LISTS else "")


def _runs_down(cells: list[str], below: list[str], delimiter: str) -> bool:
    """Whether the labels are in the first column. With one character, tabs or bars are a post's."""
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) < 2 + (delimiter in "\t|") or _column(filled[0]) != "Name":
        return False
    firsts = (line.lstrip(f"{delimiter} ").partition(delimiter)[0] for line in below)
    return any(_column(first) in ("Capabilities", *CAPABILITIES) for first in firsts)


def _rows(lines: list[str], start: int, delimiter: str, report: Report) -> Iterator[Row]:
    markdown = delimiter == "|" and lines[start].lstrip().startswith("|")
    source = (line.lstrip(" ").removeprefix("|") if markdown else line for line in lines[start:])
    reader = csv.reader(
        source, delimiter=delimiter, quotechar=None if markdown else '"', skipinitialspace=True, strict=True
    )
    cell_count = 0
    while (at := start + reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            line = lines[at]
            if start + reader.line_num > at + 1 or line.count('"') % 2 or len(line) > _HEADER_LENGTH:
                report.mistake(at + 1, "A cell here is far too long, or its double quotes don't pair up.")
                continue
            # Quotes that are part of a pasted cell, or spaces after the closing one.
            padded = re.sub(rf'" ++(?=[{delimiter}\n]|$)', '"', line)
            cells = line.split(delimiter) if delimiter == "\t" else _cells(padded, delimiter) or [line]
        if (cell_count := cell_count + len(cells)) > MOST_CELLS:
            raise SheetMistakes(TOO_BIG)
        if not all(_RULE.fullmatch(cell) for cell in map(clean, cells)) and cells != ["```"]:
            yield at + 1, cells


def _across(rows: Iterator[Row], delimiter: str, report: Report) -> Iterator[Draft]:
    top, header = next(rows, (0, []))
    fields = [_column(title) for title in header]
    if "name" in (titles := [word(title) for title in header]):
        # Beside a Name column, one headed Character or NPC means something else.
        fields = [
            "" if field == "Name" and title != "name" else field for field, title in zip(fields, titles, strict=True)
        ]
    if header and "Name" not in fields:
        report.mistake(top, "The table needs a column headed Name.")
        return
    # Worked out once for each column, since looking for a misspelt field is slow.
    left_out = cache(lambda at: _why_left_out(top, header[at], f"Column {at + 1}", fields, report))
    for line, cells in rows:
        filled = [at for at, cell in enumerate(cells) if clean(cell)]
        if (
            len(cells) == len(header)
            and all(clean(cells[at]) == clean(header[at]) for at in filled)
            and len(filled) > 1
        ):
            continue  # the header again, from two tables joined
        if len(cells) == 1 or (len(filled) == 1 and cells[filled[0]].startswith("#")):
            text = cells[filled[0]]
            leave_out(report, line, text, f"{quote(text)} isn't a row of the table, and was left out.")
            continue
        if filled[-1] >= len(header):
            cause = (
                f"Put double quotes around any cell with {quote(delimiter) if delimiter != chr(9) else 'a tab'} in it."
            )
            report.mistake(line, f"This row has {len(cells)} cells, and the header has {len(header)}. {cause}")
            continue
        draft = Draft(line, report)
        for at in filled:
            if fields[at]:
                _add(draft, line, fields[at], cells[at])
            elif why := left_out(at):
                leave_out(report, top, _entry(header[at], cells[at]), why)
        if draft.length:
            yield draft


def _down(rows: Iterator[Row], report: Report) -> Iterator[Draft]:
    """A row is a field or, under a list's heading, one entry of that list."""
    drafts: dict[int, Draft] = {}
    heading, margin = "", None
    for line, row in rows:
        margin = next(at for at, cell in enumerate(row) if clean(cell)) if margin is None else margin
        title, cells = clean(" ".join(row[: margin + 1])), row[margin + 1 :]
        field = _column(title)
        filled = {at: cell for at, cell in enumerate(cells) if clean(cell)}
        if field in LISTS:
            heading, filled = field, {at: cell for at, cell in filled.items() if word(cell) not in COLUMN_TITLES}
        elif not title:
            field = heading
        elif _is_entry(title, field, heading, list(filled.values())):
            bare = dict.fromkeys(drafts if len(drafts) == 1 else (), title)
            field, filled = heading, {at: f"{title}: {cell}" for at, cell in filled.items()} or bare
        elif field not in CAPABILITIES:
            heading = ""
        if field:
            for at, cell in filled.items():
                _add(drafts.setdefault(at, Draft(line, report)), line, field, cell)
        elif why := _why_left_out(line, title, "A row", [], report):
            for cell in filled.values() or [""]:
                leave_out(report, line, _entry(title, cell), why)
    yield from drafts.values()


def _is_entry(title: str, field: str, heading: str, cells: list[str]) -> bool:
    if not heading or is_not_kept(title) or (not field and near_field(title) in LISTS):
        return False
    if heading in RATED:
        scored = all(number_of(cell) is not None for cell in cells)
        return scored and (not field or (bool(cells) and field not in (*NUMBERS, *SWITCHES, "Notes")))
    return not field if heading == "Themes" else not cells and field in ("", *CAPABILITIES, "Adept", "Omnicompetent")


def _entry(title: str, cell: str) -> str:
    return f"{clean(title)}: {clean(cell)}".strip(": ")


def _add(draft: Draft, line: int, field: str, cell: str) -> None:
    cell = restore(cell)
    for value in cell.splitlines() if field == "Notes" or field in LISTS else [cell]:
        draft.add(line, field, clean(value))


def _why_left_out(line: int, title: str, place: str, fields: list[str], report: Report) -> str:
    """Nothing for a misspelt field, which is reported as a mistake."""
    if not clean(title):
        return f"{place} has no heading, and was left out."
    if (near := near_field(title)) and near not in fields:
        report.mistake(line, f"{quote(title)} isn't a field. Did you mean {near}?")
        return ""
    return f"{quote(title)} isn't a field of a sheet, so its cells were left out."
