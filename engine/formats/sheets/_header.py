"""Finds a table's header by its labels, so that a title above it can say anything."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.formats.sheets._grid import Row
from engine.formats.sheets.labels import CAPABILITY_FIELDS, LISTS, field_of, number_of

HEADER_WITHIN = 50  # rows that aren't empty
_LONGEST_LABEL = 80


class Header(NamedTuple):
    """Where a table begins, and which way it runs."""

    line: int
    # It labels both a name and a Capability, as every table that can be read does.
    complete: bool
    named: bool = True
    # The column of the labels, if they run down it and each character has a column.
    label_column: int | None = None


def field_of_label(label: str) -> str:
    """The field of a label such as `Biotech (1-5)` or `Core Value 2`, or an empty string."""
    if len(label) > _LONGEST_LABEL:
        return ""
    label = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", label)
    if ":" in label.strip().rstrip(":"):
        return ""  # a label with its value, as in a post
    numbered = field_of(label.rstrip("0123456789# "))
    return field_of(label) or (numbered if numbered in LISTS else "")


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first complete header. Failing that, the likeliest attempt at one, so that its mistake can be named."""
    top = [(row, _labels(row)) for row in rows[:HEADER_WITHIN]]
    attempt = None
    for row, labels in top:
        across = set(labels.values())
        first_column = next(iter(row.cells))
        if labels.get(first_column) == "Name" and len(set(row.cells.values())) > 1:
            down = [(other.line, found[first_column]) for other, found in top if first_column in found]
            fields = {field for _, field in down}
            # A character may be called Cog or Nano, so the direction with more labels wins.
            if fields & CAPABILITY_FIELDS and len(fields) > len(across):
                return Header(down[0][0], complete=True, label_column=first_column)
        if "Name" in across and across & CAPABILITY_FIELDS:
            return Header(row.line, complete=True)
        if not attempt and "Name" in across and len(across) > 1:
            attempt = Header(row.line, complete=False)
        elif row is rows[0] and len(across) > 2:
            attempt = Header(row.line, complete=False, named=False)
    return attempt


def starts_another_table(row: Row) -> bool:
    """Whether a row below the header is a complete header too. A character's row has a score, and a header has none."""
    if any(number_of(cell.text) is not None for cell in row.cells.values()):
        return False
    fields = set(_labels(row).values())
    return "Name" in fields and bool(fields & CAPABILITY_FIELDS)


def is_subheading(row: Row) -> bool:
    """Whether a row has only labels, such as `Biotech` and `Cognitech` under a header's `Capabilities`."""
    return 1 < len(_labels(row)) == len(row.cells)


def _labels(row: Row) -> dict[int, str]:
    return {column: field for column, cell in row.cells.items() if (field := field_of_label(cell.text))}
