"""How much a file may hold. Reading takes time by the line and by the cell, so those are limited as well as bytes."""

from engine.formats.sheets._size import is_zip, unpacked_size

SHEET_LENGTH = 4000
MOST_SHEETS = 1000
FILE_BYTES = 10 * 1024 * 1024
MOST_LINES = 100_000
MOST_CELLS = 250_000

TOO_BIG = f"This is over 10 MiB, {MOST_LINES:,} lines or {MOST_CELLS:,} cells. Split it into smaller files."


def fits(data: bytes) -> bool:
    """Whether a file that we wrote is small enough to be read back."""
    if is_zip(data):
        return unpacked_size(data) <= FILE_BYTES
    return len(data) <= FILE_BYTES and data.count(b"\n") <= MOST_LINES
