"""An apostrophe keeps a spreadsheet from running a cell as a formula."""

import re

# Where Excel expects semicolons it ignores our quotes, so a cell can also begin after a semicolon or a line break.
_CELL_START = r"(?:^|(?<=[;\n]))"
_FORMULA = r"""(?=['" ]*+[-=+@－＝＋＠])"""
_LIVE = re.compile(_CELL_START + _FORMULA)
_DEFUSED = re.compile(f"{_CELL_START}'{_FORMULA}")


def defuse(cell: str) -> str:
    return _LIVE.sub("'", cell)


def restore(cell: str) -> str:
    return _DEFUSED.sub("", cell)
