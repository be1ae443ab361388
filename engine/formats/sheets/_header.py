"""Finds a table's header by its labels, so that a title above it can say anything."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.formats.sheets._grid import Row
from engine.formats.sheets.labels import CAPABILITY_FIELDS, LISTS, field_of, number_of, word
from engine.formats.sheets.leftovers import is_prose
from engine.formats.sheets.lines import read_lines

HEADER_WITHIN = 50  # rows that aren't empty
_LONGEST_LABEL = 80
_NAME_LABELS = ("name", "npc", "npcname")
# GMs often use these for their own notes. They only tell which way a table without scores runs.
_USUAL_LABELS = {
    *("faction", "wants", "gear", "role", "location", "description", "appearance", "goal", "secret", "motive"),
    *("age", "pronouns", "occupation", "job", "status", "home", "voice", "quirk", "personality", "background"),
}


class Header(NamedTuple):
    """Where a table begins, and which way it runs."""

    line: int
    # It labels both a name and a Capability, so it can hardly be anything but a header.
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


def find_header(rows: Sequence[Row], *, npc: bool) -> Header | None:
    """The first complete header. Failing that, one for NPCs without scores, or the likeliest attempt at one."""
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
    return (_header_without_scores(rows[:HEADER_WITHIN]) if npc else None) or attempt


def _header_without_scores(rows: Sequence[Row]) -> Header | None:
    """The first row with the label Name. The table runs down if more labels are under that than beside it."""
    for at, row in enumerate(rows):
        column = next((column for column, cell in row.cells.items() if word(cell.text) in _NAME_LABELS), None)
        if column is None:
            continue
        beside = [cell.text for other, cell in row.cells.items() if other != column]
        under = [other.cells[column].text for other in rows[at + 1 :] if column in other.cells]
        if not beside:
            # In a post, `Name` can be a heading with the name under it, and other fields under that.
            is_post = any(line.field or ":" in line.text for line in read_lines("\n".join(under)))
            return None if is_post else Header(row.line, complete=False)
        if column == min(row.cells) and sum(map(_is_usual_label, under)) > sum(map(_is_usual_label, beside)):
            return Header(row.line, complete=False, label_column=column)
        if not any(map(is_prose, beside)):
            return Header(row.line, complete=False)
    return None


def _is_usual_label(text: str) -> bool:
    return bool(field_of_label(text)) or word(text) in _USUAL_LABELS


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
