"""An Excel workbook's cells, as the text that saving it as CSV would give."""

import csv
import io
import zipfile

from engine.formats.sheets.limits import FILE_BYTES, MOST_CELLS
from engine.formats.sheets.report import SheetMistakes

_TOO_BIG = "This workbook is too big once unpacked. Copy the cells that hold sheets into a new one, or split it."


def read_tabs(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible tab that has any. Raises ValueError for other files."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    tabs: dict[str, list[list[str]]] = {}
    cell_count = length = 0
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > FILE_BYTES:
            raise SheetMistakes(_TOO_BIG)
        for tab in load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
            tab.reset_dimensions()  # the stated size can be anything
            for row in tab.values if tab.sheet_state == "visible" else ():
                cells = ["" if value is None else str(value) for value in row]
                cell_count, length = cell_count + 1 + len(cells), length + sum(map(len, cells))
                if cell_count > MOST_CELLS or length > FILE_BYTES:
                    raise SheetMistakes(_TOO_BIG)
                tabs.setdefault(tab.title, []).append(cells)
    except SheetMistakes:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise ValueError("not a workbook") from error
    return {title: rows for title, rows in tabs.items() if any(map(any, rows))}


def as_text(rows: list[list[str]]) -> str:
    """A line for each row, so that a mistake's line is its row. A lone column is a post, pasted in."""
    if all(sum(map(bool, row)) < 2 for row in rows):
        return "\n".join(map("".join, rows))
    out = io.StringIO()
    csv.writer(out).writerows(["\u2028".join(cell.splitlines()) for cell in row] for row in rows)
    return out.getvalue()
