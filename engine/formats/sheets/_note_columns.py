"""Decides which of an NPC's notes are written under the GM's own labels, as lines or columns of their own."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.formats.sheets.labels import is_blank
from engine.formats.sheets.lines import read_lines
from engine.formats.sheets.notes import Note, is_own_label, note_of
from engine.rules.sheet import Sheet

_MOST_OWN_COLUMNS = 20


def own_notes(sheet: Sheet) -> list[Note]:
    """The lines at the start of the notes that have the GM's own labels, and would be read back as they are."""
    found = []
    for line in sheet.notes.split("\n"):
        note = note_of(line)
        if not is_own_label(note.label) or is_blank(note.text) or str(note) != line:
            break
        (read,) = read_lines(line)
        if read.field or read.text != line:
            break
        found.append(note)
    return found


def notes_after(sheet: Sheet, count: int) -> str:
    return "\n".join(sheet.notes.split("\n")[count:])


def own_columns(sheets: Sequence[Sheet]) -> list[str]:
    """The commonest of the GM's own labels, in the order that the fullest notes have them."""
    fullest_first = sorted(map(own_notes, sheets), key=len, reverse=True)
    counts = Counter(note.label for notes in fullest_first for note in notes)
    commonest = dict(counts.most_common(_MOST_OWN_COLUMNS))
    return [label for label in counts if label in commonest]


def note_cells(sheet: Sheet, columns: list[str]) -> dict[str, str]:
    """A sheet's notes by column. From the first line that is out of the columns' order, they stay under Notes."""
    cells: defaultdict[str, list[str]] = defaultdict(list)
    remaining = columns
    for note in own_notes(sheet) if columns else ():
        if note.label not in remaining:
            break
        remaining = remaining[remaining.index(note.label) :]
        cells[note.label].append(note.text)
    rest = notes_after(sheet, sum(map(len, cells.values())))
    return {label: "\n".join(lines) for label, lines in cells.items()} | {"Notes": rest}
