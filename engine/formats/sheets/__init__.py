"""Character sheets as text, CSV and .xlsx. `docs/sheets.md` describes the format."""

from engine.formats.sheets.limits import FILE_BYTES, MOST_SHEETS, SHEET_LENGTH, fits
from engine.formats.sheets.reading import Reading, read_file, read_text
from engine.formats.sheets.report import SheetMistakes
from engine.formats.sheets.writing import write_csv, write_text, write_xlsx

__all__ = [
    "FILE_BYTES",
    "MOST_SHEETS",
    "SHEET_LENGTH",
    "Reading",
    "SheetMistakes",
    "fits",
    "read_file",
    "read_text",
    "write_csv",
    "write_text",
    "write_xlsx",
]
