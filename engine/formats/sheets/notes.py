"""An NPC's notes can have lines under labels of the GM's own, such as `Faction: Wardens`. This finds them."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.formats.sheets._header import field_of_label
from engine.formats.sheets.labels import near_field

# Up to three words and a colon, which may be in bold.
_LABELLED = re.compile(r"[*_]{0,2}([^\W\d_][\w'’-]*+(?:[ /][\w'’-]++){0,2}?)[*_]{0,2}(?::[*_]{0,2}(?: |$)|： ?)(.*)")
_LONGEST_LABEL = 30


class Note(NamedTuple):
    """One line of the notes. Its `label` is empty if it has none."""

    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}".strip() if self.label else self.text


def note_of(line: str) -> Note:
    found = _LABELLED.fullmatch(line)
    return Note(found[1], found[2]) if found and len(found[1]) <= _LONGEST_LABEL else Note("", line)


@lru_cache(maxsize=256)
def is_own_label(label: str) -> bool:
    """Whether a reader would take this for the GM's own label, and not for one of a sheet's or a misspelling of one."""
    return bool(label) and not field_of_label(label) and not near_field(label)
