"""Measures a workbook against the limits. It is a zip file, so it can hold far more than its size suggests."""

import io
import zipfile

from engine.formats.sheets.report import SheetMistakes


class Allowance:
    """What is left of a limit. Spending more than that refuses the file."""

    def __init__(self, most: int, refusal: str) -> None:
        self._left, self._refusal = most, refusal

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise SheetMistakes(self._refusal)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unpacked_size(data: bytes) -> int:
    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
