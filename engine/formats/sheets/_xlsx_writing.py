"""Writes a table as an .xlsx file. Importing this module imports openpyxl."""

import io
import re
from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter

from engine.formats.sheets.formulas import keep_apostrophes
from engine.formats.sheets.labels import LISTS, NUMBERS, SWITCHES

# A workbook spells a character as `_x000D_`. So text that looks like that is escaped, as is what XML can't hold.
_NEEDS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4})|[\ufffe\uffff]")


def write_table(columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> bytes:
    book = Workbook(write_only=True)
    tab = book.create_sheet("Cast")
    tab.freeze_panes = "B2"
    for number, column in enumerate(columns, 1):
        style = tab.column_dimensions[get_column_letter(number)]
        style.width = _width(column)
        if column not in NUMBERS:
            # What is typed here later stays text too.
            style.number_format = FORMAT_TEXT
    bold, wrapped = Font(bold=True), Alignment(vertical="top", wrap_text=True)
    header = [WriteOnlyCell(tab, column) for column in columns]
    for cell in header:
        cell.font = bold
    tab.append(header)
    for row in rows:
        cells = [WriteOnlyCell(tab) for _ in columns]
        for cell, column in zip(cells, columns, strict=True):
            if not (text := row.get(column, "")):
                continue
            cell.alignment = wrapped
            if column in NUMBERS and text.isdecimal():
                cell.value = int(text)
            else:
                cell.value = _escape(keep_apostrophes(text))
                # openpyxl would otherwise take `=1+1` for a formula, and `#N/A` for an error.
                cell.data_type = "s"
                cell.number_format = FORMAT_TEXT
        tab.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _width(column: str) -> int:
    if column in NUMBERS or column in SWITCHES:
        return len(column) + 3
    return 40 if column in (*LISTS, "Notes") and column != "Expertise" else 22


def _escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
