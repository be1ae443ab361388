"""Builds .xlsx files for tests."""

import io
import re
import zipfile
from dataclasses import dataclass, field

from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

HEADER = ["Name", "Biotech", "Cognitech", "Core Values", "Hidden"]
CLERK = ["Toll Clerk", 2, 3, "Order 3", "yes"]
PILOT = ["Barge Pilot", 1, 2, "Thrift 2", "yes"]
CAST = [HEADER, CLERK, PILOT]
# A formula that is only a constant, such as `=2`, `=""` or `=#REF!`.
_CONSTANT = re.compile(rb'><f>(?:(\d+)|"([^"]*)"|(#[^<]+))</f><v ?/>')


@dataclass
class Tab:
    rows: list
    merged: list[str] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    formatted: list[str] = field(default_factory=list)
    hidden: bool = False


def workbook(**tabs):
    """Each tab is a `Tab` or its rows. A formula that is a constant is saved with its result, and any other without."""
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    book.calculation.fullCalcOnLoad = None
    for title, given in tabs.items():
        tab, sheet = given if isinstance(given, Tab) else Tab(given), book.create_sheet(title)
        for row in tab.rows:
            sheet.append(row)
        # Not `merge_cells`, which would build every cell of a vast range.
        sheet.merged_cells.ranges.update(map(CellRange, tab.merged))
        for row in tab.hidden_rows:
            sheet.row_dimensions[row].hidden = True
        for column in tab.hidden_columns:
            sheet.column_dimensions[get_column_letter(column)].hidden = True
        for address in tab.formatted:
            sheet[address].number_format = "0.00"
        sheet.sheet_state = "hidden" if tab.hidden else "visible"
    book.save(out)
    return repacked(out.getvalue(), lambda xml: _CONSTANT.sub(_with_result, xml))


def _with_result(found):
    kind = {1: b"n", 2: b"str", 3: b"e"}[found.lastindex]
    return b' t="%s"><f>Z1</f><v>%s</v>' % (kind, found[found.lastindex])


def repacked(data, change, part="xl/worksheets/"):
    """The same file, with `change` applied to the XML of each part whose name starts with `part`."""
    source, out = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in source.namelist():
            packed.writestr(name, change(source.read(name)) if name.startswith(part) else source.read(name))
    return out.getvalue()


def transposed(rows):
    width = max(map(len, rows))
    return [[row[at] if at < len(row) else None for row in rows] for at in range(width)]
