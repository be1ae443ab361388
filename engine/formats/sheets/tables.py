"""Sheets as a table: CSV, cells pasted from a spreadsheet, or Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from engine.formats.quoting import quote
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.formulas import restore
from engine.formats.sheets.labels import LISTS, field_of, near_field, word
from engine.formats.sheets.report import Report
from engine.rules.names import clean
from engine.rules.sheet import CAPABILITIES

Row = tuple[int, list[str]]

_DELIMITERS = ",;\t|"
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
                        report.skip(
                            number + 1, f"{quote(title.strip().strip(delimiter))} is above the table, and was left out."
                        )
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
    cells = cells[1:] if delimiter == "|" and cells and not cells[0].strip() else cells
    if not cells or _column(cells[0]) != "Name" or sum(bool(cell.strip()) for cell in cells) < 2 + (delimiter in "\t|"):
        return False
    firsts = (line.lstrip("|").partition(delimiter)[0] for line in below)
    return any(_column(first) in ("Capabilities", *CAPABILITIES) for first in firsts)


def _rows(lines: list[str], start: int, delimiter: str, report: Report) -> Iterator[Row]:
    markdown = delimiter == "|" and lines[start].lstrip().startswith("|")
    source = (line.lstrip(" ").removeprefix("|") if markdown else line for line in lines[start:])
    reader = csv.reader(
        source, delimiter=delimiter, quotechar=None if markdown else '"', skipinitialspace=True, strict=True
    )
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
    unknown = {at for at, field in enumerate(fields) if not field}
    for line, cells in rows:
        filled = [at for at, cell in enumerate(cells) if clean(cell)]
        if (
            len(cells) == len(header)
            and all(clean(cells[at]) == clean(header[at]) for at in filled)
            and len(filled) > 1
        ):
            continue  # the header again, from two tables joined
        if len(cells) == 1 or (len(filled) == 1 and cells[filled[0]].startswith("#")):
            report.skip(line, f"{quote(cells[filled[0]])} isn't a row of the table, and was left out.")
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
            elif at in unknown:
                unknown.remove(at)
                _leave_out(top, header[at], f"Column {at + 1}", fields, report)
        if draft.length:
            yield draft


def _down(rows: Iterator[Row], report: Report) -> Iterator[Draft]:
    drafts: dict[int, Draft] = {}
    for line, (title, *cells) in rows:
        if not (field := _column(title)):
            _leave_out(line, title, "A row", [], report)
            continue
        for at, cell in enumerate(cells):
            if clean(cell):
                _add(drafts.setdefault(at, Draft(line, report)), line, field, cell)
    yield from drafts.values()


def _add(draft: Draft, line: int, field: str, cell: str) -> None:
    cell = restore(cell)
    for value in cell.splitlines() if field == "Notes" or field in LISTS else [cell]:
        draft.add(line, field, clean(value))


def _leave_out(line: int, title: str, place: str, fields: list[str], report: Report) -> None:
    if not clean(title):
        report.skip(line, f"{place} has no heading, and was left out.")
    elif (near := near_field(title)) and near not in fields:
        report.mistake(line, f"{quote(title)} isn't a field. Did you mean {near}?")
    else:
        report.skip(line, f"{quote(title)} isn't a field of a sheet, so its cells were left out.")
