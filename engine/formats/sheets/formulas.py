"""Keeps users' text from running as a formula when an exported file is opened in a spreadsheet."""

import re

# Where Excel expects semicolons it ignores our quotes, so a cell can also begin after a semicolon or a line break.
_CELL_START = r"(?:^|(?<=[;\n]))"
_FORMULA = r"""(?=['" ]*+[-=+@－＝＋＠])"""
_LIVE = re.compile(_CELL_START + _FORMULA)
_DEFUSED = re.compile(f"{_CELL_START}'{_FORMULA}")


def defuse(cell: str) -> str:
    """Puts an apostrophe before whatever in a CSV cell could start a formula."""
    return _LIVE.sub("'", cell)


def keep_apostrophes(cell: str) -> str:
    """Doubles the apostrophes that `restore` would take off. A workbook's text cell needs no other."""
    return _DEFUSED.sub("''", cell)


def restore(cell: str) -> str:
    """Takes off the apostrophes that `defuse` added."""
    return _DEFUSED.sub("", cell)
