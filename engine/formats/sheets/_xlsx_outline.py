"""Scans a tab's XML for what openpyxl's streaming reader doesn't tell: merges, hidden rows, and formulas.

openpyxl's other reader does tell, but it builds every cell of a merged range, so a tiny file could fill the memory.
"""

from dataclasses import dataclass, field
from xml.parsers import expat

from openpyxl.utils import column_index_from_string

from engine.formats.sheets._size import Allowance

_TRUE = ("1", "true")


@dataclass
class Outline:
    """Where a tab's contents are. A place is a row and a column, both counted from 1."""

    filled: set[tuple[int, int]] = field(default_factory=set)
    formulas: set[tuple[int, int]] = field(default_factory=set)
    uncalculated: set[tuple[int, int]] = field(default_factory=set)
    unticked: set[tuple[int, int]] = field(default_factory=set)
    merged: list[str] = field(default_factory=list)  # ranges, such as "A1:B2"
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    # For each row, how many cells the XML has down to its end. Cells with only a format count too.
    cells_so_far: dict[int, int] = field(default_factory=dict)


def scan(xml: bytes, elements: Allowance) -> Outline:
    scanner = _Scanner(elements)
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = scanner.start
    parser.CharacterDataHandler = scanner.text
    parser.buffer_text = True
    parser.Parse(xml, True)
    return scanner.outline


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a workbook has no document type, and one could define entities that fill the memory")


class _Scanner:
    def __init__(self, elements: Allowance) -> None:
        self.outline = Outline()
        self._elements = elements
        self._row = self._column = self._cell_count = 0
        self._tag = self._cell_type = ""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements.spend(1)
        namespace, _, tag = name.rpartition(" ")
        self._tag = tag if namespace.endswith("/2006/main") else ""
        match self._tag:
            case "c":
                self._start_cell(attributes)
            case "row":
                self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
                if attributes.get("hidden") in _TRUE:
                    self.outline.hidden_rows.add(self._row)
            case "f":
                self.outline.formulas.add((self._row, self._column))
                self.outline.uncalculated.add((self._row, self._column))
            case "v" if self._cell_type == "str":
                # A formula's result may be empty text.
                self.outline.uncalculated.discard((self._row, self._column))
            case "mergeCell":
                self.outline.merged.append(attributes["ref"])
            case "col" if attributes.get("hidden") in _TRUE:
                self.outline.hidden_columns.append(range(int(attributes["min"]), int(attributes["max"]) + 1))

    def text(self, text: str) -> None:
        if self._tag in ("v", "t") and text.strip():
            place = self._row, self._column
            self.outline.uncalculated.discard(place)
            is_unticked = self._cell_type == "b" and text == "0"
            (self.outline.unticked if is_unticked else self.outline.filled).add(place)

    def _start_cell(self, attributes: dict[str, str]) -> None:
        letters = attributes.get("r", "").rstrip("0123456789")
        self._column = column_index_from_string(letters) if letters else self._column + 1
        self._cell_type = attributes.get("t", "")
        self._cell_count += 1
        self.outline.cells_so_far[self._row] = self._cell_count
