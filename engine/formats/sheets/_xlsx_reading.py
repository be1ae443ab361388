"""Reads an .xlsx file's tabs as grids of cells, within the limits. Importing this module imports openpyxl."""

import datetime
import io
import re
from collections import defaultdict
from itertools import product
from typing import Any

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape

from engine.formats.quoting import quote
from engine.formats.sheets._grid import Cell, Grid, Row, Tab
from engine.formats.sheets._size import Allowance, unpacked_size
from engine.formats.sheets._xlsx_outline import Outline, scan
from engine.formats.sheets.limits import FILE_BYTES, MOST_CELLS, MOST_LINES
from engine.formats.sheets.report import SheetMistakes
from engine.rules.names import clean

_TOO_BIG = "This workbook is too big once unpacked. Copy the cells that hold sheets into a new one, or split it."
# As many XML elements as a real workbook of the greatest size can have.
_MOST_ELEMENTS = 750_000
# openpyxl pads every row to the width of the widest, which is quick but not free.
_MOST_AREA = 20_000_000
_UNCALCULATED = "has a formula that was never calculated. Open the file in a spreadsheet, save it, and send it again."
_DATE = "was turned into a date by the spreadsheet. Format it as text, and type it again."
# A program that can't calculate formulas may save 0 for each, and ask with this for them to be calculated on opening.
_RECALCULATE = re.compile(rb'fullCalcOnLoad="(?:1|true)"')

_Places = dict[tuple[int, int], Cell]


def read_tabs(data: bytes) -> list[Tab]:
    """Each tab that isn't empty. Raises `ValueError` if the file isn't a workbook."""
    try:
        if unpacked_size(data) > FILE_BYTES:
            raise SheetMistakes(_TOO_BIG)
        return _Workbook(data).tabs()
    except SheetMistakes:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise ValueError("not a workbook") from error


class _Workbook:
    """One file, and what is left of the limits that its tabs share."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._cells = Allowance(MOST_CELLS, _TOO_BIG)
        self._characters = Allowance(FILE_BYTES, _TOO_BIG)
        self._lines = Allowance(MOST_LINES, _TOO_BIG)
        self._area = Allowance(_MOST_AREA, _TOO_BIG)
        self._package = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        self._package.read_manifest()
        self._package.read_workbook()
        settings = self._package.archive.read(self._package.parser.workbook_part_name)
        self._zero_is_uncalculated = bool(_RECALCULATE.search(settings))

    def tabs(self) -> list[Tab]:
        outlines = self._outlines()
        tabs = []
        for tab in load_workbook(io.BytesIO(self._data), read_only=True, data_only=True, keep_links=False).worksheets:
            outline = outlines[tab.title]
            if not (outline.filled or outline.uncalculated):
                continue
            if tab.sheet_state != "visible":
                tabs.append(Tab(tab.title, Grid([]), hidden=True))
            elif (grid := self._grid(tab, outline)).rows:
                tabs.append(Tab(tab.title, grid))
        return tabs

    def _outlines(self) -> dict[str, Outline]:
        elements, size = Allowance(_MOST_ELEMENTS, _TOO_BIG), Allowance(FILE_BYTES, _TOO_BIG)
        outlines = {}
        for tab, part in self._package.parser.find_sheets():
            xml = self._package.archive.read(part.target)
            size.spend(len(xml))  # several tabs can name one part
            outlines[tab.name] = scan(xml, elements)
        return outlines

    def _grid(self, tab: Any, outline: Outline) -> Grid:
        # Formats, empty checkboxes and formulas that give nothing may run on past this, and are never read.
        content = outline.filled | outline.uncalculated
        height, width = max(row for row, _ in content), max(column for _, column in content)
        if height > MOST_LINES or height * width > _MOST_AREA:
            farthest = _address(*max(content, key=lambda place: place[0] * place[1]))
            raise SheetMistakes(
                f"The tab {quote(tab.title)} is too big, since it reaches cell {farthest}. "
                "Clear the cells that are far from the sheets, or copy the sheets into a new workbook."
            )
        self._lines.spend(height)
        self._area.spend(height * width)
        # openpyxl parses one row more than it is asked for.
        last_parsed = min((row for row in outline.cells_so_far if row > height), default=height)
        self._cells.spend(outline.cells_so_far[last_parsed])
        places = self._values(tab, outline, height, width)
        for reference in outline.merged:
            self._spread(places, reference, height, width)
        hidden_columns: set[int] = set()
        for columns in outline.hidden_columns:
            in_use = range(columns.start, min(columns.stop, width + 1))
            self._cells.spend(len(in_use))
            hidden_columns.update(in_use)
        rows: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
        for row, column in sorted(places):
            cell = rows[row][column] = places[row, column]
            self._lines.spend(len(cell.text.splitlines()[1:]))
        return Grid([Row(line, cells) for line, cells in rows.items()], outline.hidden_rows, hidden_columns)

    def _values(self, tab: Any, outline: Outline, height: int, width: int) -> _Places:
        wanted = defaultdict(list)
        for row, column in outline.filled | outline.uncalculated | outline.unticked:
            if column <= width:
                wanted[row].append(column)
        places = {}
        for row, found in enumerate(tab.iter_rows(min_row=1, max_row=height, min_col=1, max_col=width), 1):
            for column in wanted.get(row, ()):
                cell = self._cell(found[column - 1], (row, column), outline)
                self._characters.spend(len(cell.text))
                if cell.problem or clean(cell.text):
                    places[row, column] = cell
        return places

    def _cell(self, found: Any, place: tuple[int, int], outline: Outline) -> Cell:
        value, computed = found.value, place in outline.formulas
        if place in outline.uncalculated or (computed and value == 0 and self._zero_is_uncalculated):
            return Cell("", computed, f"Cell {_address(*place)} {_UNCALCULATED}")
        if found.data_type == "e":
            problem = f"Cell {_address(*place)} shows the error {quote(value)}. Mend its formula, or type a value."
            return Cell(value, computed, problem)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            text = str(value).removesuffix(" 00:00:00")
            return Cell(text, computed, f"Cell {_address(*place)} {_DATE}", is_date=True)
        if isinstance(value, float):
            return Cell(f"{value:.15g}", computed)  # a spreadsheet shows no more digits
        return Cell("" if value is None else unescape(str(value)), computed)

    def _spread(self, places: _Places, reference: str, height: int, width: int) -> None:
        """Puts a merged range's first cell in every place that the range covers, over whatever it hides."""
        left, top, right, bottom = range_boundaries(reference)
        rows = range(top or 1, min(bottom or height, height) + 1)
        columns = range(left or 1, min(right or width, width) + 1)
        if not (rows and columns):
            return
        first = places.get((rows.start, columns.start))
        self._cells.spend(len(rows) * len(columns))
        self._characters.spend(len(rows) * len(columns) * len(first.text) if first else 0)
        for place in product(rows, columns):
            if first:
                places[place] = first
            else:
                places.pop(place, None)


def _address(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"
