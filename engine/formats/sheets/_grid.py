"""Rows of cells, which is what a CSV file, a pasted table and a workbook's tab all come down to."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A cell that isn't empty. A merged cell is the same object in every place that it covers."""

    text: str
    computed: bool = False  # by a formula
    # Why `text` isn't what its author meant, as a sentence that names the cell and the remedy.
    problem: str = ""
    is_date: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    """`cells` is keyed by column, from left to right. Lines and columns are counted from 1."""

    line: int
    cells: dict[int, Cell]


@dataclass(frozen=True)
class Grid:
    """The rows that aren't empty, from top to bottom."""

    rows: list[Row]
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Tab:
    """One tab of a workbook. A hidden tab isn't read, so its grid is empty."""

    title: str
    grid: Grid
    hidden: bool = False
