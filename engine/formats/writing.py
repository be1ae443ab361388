"""Where the sheet writers were first released."""

from engine.formats.sheets.writing import write_csv, write_text

__all__ = ["write_csv", "write_text"]
