"""Character sheets as text and as CSV. `docs/sheets.md` describes the format."""

from engine.formats.sheets.reading import FILE_BYTES, MOST_SHEETS, SHEET_LENGTH, Reading, read_file, read_text
from engine.formats.sheets.report import SheetMistakes
from engine.formats.sheets.writing import write_csv, write_text

__all__ = [
    "FILE_BYTES",
    "MOST_SHEETS",
    "SHEET_LENGTH",
    "Reading",
    "SheetMistakes",
    "read_file",
    "read_text",
    "write_csv",
    "write_text",
]
