"""Reads a table that is written as text: CSV, cells pasted from a spreadsheet, or Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from engine.formats.quoting import quote
from engine.formats.sheets._grid import Cell, Grid, Row
from engine.formats.sheets._header import HEADER_WITHIN, Header, find_header
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.leftovers import leave_out
from engine.formats.sheets.limits import MOST_CELLS, TOO_BIG
from engine.formats.sheets.lines import read_lines
from engine.formats.sheets.notes import note_of
from engine.formats.sheets.report import Report, SheetMistakes
from engine.formats.sheets.tables import read_table
from engine.rules.names import clean

_DELIMITERS = ",;\t|，"
_HEADER_LENGTH = 20_000
_RULE = re.compile(r"[-:=+ ]*+")
# Excel's line that names the delimiter, or the fence of a code block.
_MARKUP = re.compile(r'(?i)"?sep=.?"?[,;\t]*+|```\w*+')
_NAME_LINE = re.compile(r"(?i)\W*+name\W{0,2}: ")


def read_delimited(text: str, report: Report, *, npc: bool) -> Iterator[Draft] | None:
    """A draft for each character, or None if the text isn't a table."""
    lines = io.StringIO(text, newline=None).readlines()
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t\n,;") and not _is_markup(line))
    top = {number: line[:_HEADER_LENGTH] for number, line in islice(filled, HEADER_WITHIN)}
    found = [(header, delimiter) for delimiter in _DELIMITERS if (header := _header(top, delimiter, npc))]
    if not found:
        return None
    header, delimiter = min(found, key=lambda pair: (not pair[0].complete, pair[0].line))
    if _is_post(top, header):
        return None
    above = [row for row in _rows_of(top, delimiter) if row.line < header.line]
    return read_table(Grid([*above, *_rows(lines, header, delimiter, report)]), header, report, npc=npc)


def _is_markup(line: str) -> bool:
    return bool(_MARKUP.fullmatch(line.strip("\ufeff \n")))


def _header(top: dict[int, str], delimiter: str, npc: bool) -> Header | None:
    # A list of NPCs' names has one column, and so no comma.
    if not (any(delimiter in line for line in top.values()) or (npc and delimiter == ",")):
        return None
    rows = _rows_of(top, delimiter)
    header = find_header(rows, npc=npc)
    if header is None or delimiter in ",;":
        return header
    # A post also puts a tab or a bar between a label and its value, or has a small table of Capabilities.
    one_character = all(len(row.cells) < 3 for row in rows if row.line == header.line)
    if not header.named or (header.label_column and one_character and delimiter in "\t|"):
        return None
    return header


def _is_post(top: dict[int, str], header: Header) -> bool:
    """Whether the header is only a line within a sheet that is written as a post."""
    if not any(_NAME_LINE.match(line) for number, line in top.items() if number <= header.line):
        return False
    if note_of(clean(top[header.line])).label:
        return True
    # Under a header that runs down, the table's own rows look like a post's lines.
    rest = (line for number, line in top.items() if number < header.line or not header.label_column)
    return not header.complete or any(line.rates_capabilities for line in read_lines("\n".join(rest)))


def _rows_of(lines: dict[int, str], delimiter: str) -> list[Row]:
    """Each line split by itself, so that an odd quote in a title can't swallow the header."""
    rows = (_row(number, _split(line, delimiter)) for number, line in lines.items())
    return [row for row in rows if row.cells]


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _row(line: int, texts: list[str]) -> Row:
    return Row(line, {column: Cell(text) for column, text in enumerate(texts, 1) if clean(text)})


def _rows(lines: list[str], header: Header, delimiter: str, report: Report) -> Iterator[Row]:
    """The header and the rows under it. Under a header that runs across, a row must fit its columns."""
    width = 0
    for line, texts in _records(lines, header.line - 1, delimiter, report):
        row = _row(line, texts)
        width = width or len(texts)
        if header.label_column:
            yield row
        elif len(texts) == 1 < width:
            leave_out(report, line, texts[0], f"{quote(texts[0])} isn't a row of the table, and was left out.")
        elif max(row.cells) > width:
            name = "a tab" if delimiter == "\t" else quote(delimiter)
            remedy = f"Put double quotes around any cell with {name} in it."
            report.mistake(line, f"This row has {len(texts)} cells, and the header has {width}. {remedy}")
        else:
            yield row


def _records(lines: list[str], start: int, delimiter: str, report: Report) -> Iterator[tuple[int, list[str]]]:
    """The number of each record's first line, and its cells. Empty records and Markdown's rules are dropped."""
    markdown = delimiter == "|" and lines[start].lstrip().startswith("|")
    quotechar = None if markdown else '"'
    reader = csv.reader(lines[start:], delimiter=delimiter, quotechar=quotechar, skipinitialspace=True, strict=True)
    cell_count = 0
    while (at := start + reader.line_num) < len(lines):
        try:
            texts = next(reader)
        except csv.Error:
            line = lines[at]
            if start + reader.line_num > at + 1 or line.count('"') % 2 or len(line) > _HEADER_LENGTH:
                report.mistake(at + 1, "A cell here is far too long, or its double quotes don't pair up.")
                continue
            # The quotes are part of a pasted cell, or spaces follow the closing one.
            unpadded = re.sub(rf'" ++(?=[{delimiter}\n]|$)', '"', line)
            texts = line.split(delimiter) if delimiter == "\t" else _split(unpadded, delimiter)
        if (cell_count := cell_count + len(texts)) > MOST_CELLS:
            raise SheetMistakes(TOO_BIG)
        if not all(_RULE.fullmatch(text) for text in map(clean, texts)) and texts != ["```"]:
            yield at + 1, texts
