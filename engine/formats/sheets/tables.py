"""Divides a table's cells among its characters, whether each has a row or a column."""

from collections import defaultdict
from collections.abc import Iterator

from engine.formats.quoting import quote
from engine.formats.sheets._drafting import Drafter, Value
from engine.formats.sheets._grid import Cell, Grid, Row
from engine.formats.sheets._header import Header, field_of_label, is_subheading, starts_another_table
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.labels import (
    COLUMN_TITLES,
    LISTS,
    NUMBERS,
    RATED,
    SWITCHES,
    near_field,
    number_of,
    word,
)
from engine.formats.sheets.leftovers import is_not_kept
from engine.formats.sheets.report import Report
from engine.rules.names import clean
from engine.rules.sheet import CAPABILITIES

# The values of one row or column, and whether the spreadsheet hides it.
_Record = tuple[list[Value], bool]


def read_table(grid: Grid, header: Header, report: Report, *, npc: bool) -> Iterator[Draft]:
    """A draft for each character in the table. Whatever is above its header is left out."""
    if not header.named:
        report.mistake(header.line, "The table needs a column headed Name.")
        return
    for row in grid.rows:
        if row.line < header.line:
            report.skip(row.line, f"{quote(_text_of(row))} is above the table, and was left out.")
    rows = [row for row in grid.rows if row.line >= header.line]
    drafter = Drafter(report, npc=npc)
    records = _down(grid, rows, header.label_column, drafter) if header.label_column else _across(grid, rows, drafter)
    for values, hidden in _by_character(records):
        if draft := drafter.draft(values, hidden=hidden):
            yield draft


def _text_of(row: Row) -> str:
    return ", ".join(cell.text for cell in dict.fromkeys(row.cells.values()))


def _by_character(records: Iterator[_Record]) -> Iterator[_Record]:
    """Joins the rows, or columns, that one merged name covers."""
    joined: list[Value] = []
    all_hidden, last_name = True, None
    for values, hidden in records:
        name = next((value.cell for value in values if value.field == "Name"), None)
        if joined and (name is None or name is not last_name):
            yield joined, all_hidden
            joined, all_hidden = [], True
        joined += values
        all_hidden, last_name = all_hidden and hidden, name
    yield joined, all_hidden


def _across(grid: Grid, rows: list[Row], drafter: Drafter) -> Iterator[_Record]:
    """The labels are in the first row, and each row under it is a character."""
    header, fields = Row(0, {}), dict[int, str]()
    for at, row in enumerate(rows):
        subheading = at > 0 and rows[at - 1].line == header.line and is_subheading(row)
        if at == 0 or subheading or starts_another_table(row):
            header = Row(row.line, header.cells | row.cells) if subheading else row
            fields = _column_fields(header)
            drafter.fields = set(fields.values())
            continue
        covered = {fields.get(column) for column in row.cells}
        if len(set(row.cells.values())) == 1 and len(covered) > 1:
            drafter.report.skip(row.line, f"{quote(_text_of(row))} isn't a row of the table, and was left out.")
            continue
        values = [
            Value(
                cell,
                row.line,
                field=fields.get(column, ""),
                label=header.cells[column].text if column in header.cells else "",
                label_line=header.line,
                place=f"Column {column}",
                hidden=column in grid.hidden_columns,
            )
            for column, cell in row.cells.items()
        ]
        yield values, row.line in grid.hidden_rows


def _column_fields(header: Row) -> dict[int, str]:
    fields = {column: field_of_label(cell.text) for column, cell in header.cells.items()}
    plain_names = {column for column, cell in header.cells.items() if word(cell.text) == "name"}
    if not plain_names:
        return fields
    # Beside a Name column, one headed Character or NPC means something else.
    return {column: field for column, field in fields.items() if field != "Name" or column in plain_names}


def _down(grid: Grid, rows: list[Row], label_column: int, drafter: Drafter) -> Iterator[_Record]:
    """The labels are in one column, and each column to its right is a character.

    A row is a field or, under a list's heading, one entry of that list.
    """
    columns: defaultdict[int, list[Value]] = defaultdict(list)
    heading, names = "", dict[int, Cell]()
    for row in rows:
        label_cells = dict.fromkeys(cell for column, cell in row.cells.items() if column <= label_column)
        label = clean(" ".join(cell.text for cell in label_cells))
        cells = {column: cell for column, cell in row.cells.items() if cell not in label_cells}
        field, entry_name = field_of_label(label), ""
        if field in LISTS:
            heading = field
            cells = {column: cell for column, cell in cells.items() if word(cell.text) not in COLUMN_TITLES}
        elif not label:
            field = heading
        elif _is_entry(label, field, heading, list(cells.values())):
            field, entry_name = heading, label
            if not cells and len(set(names.values())) == 1:
                # An entry with nothing beside it, such as a Theme without a descriptor, is the only character's.
                cells, entry_name = {min(names): Cell(label)}, ""
        elif field not in CAPABILITIES:
            heading = ""
        if field == "Name" and cells and cells != names:
            if names:  # another table begins, under the first
                yield from _records(grid, columns)
                columns.clear()
            names = cells
        if label and not field and not cells:
            drafter.leave_out(Value(Cell(""), row.line, "", label, row.line, "A row"))
        hidden = row.line in grid.hidden_rows
        for column, cell in cells.items():
            columns[column].append(Value(cell, row.line, field, label, row.line, "A row", hidden, entry_name))
    yield from _records(grid, columns)


def _records(grid: Grid, columns: dict[int, list[Value]]) -> Iterator[_Record]:
    return ((columns[column], column in grid.hidden_columns) for column in sorted(columns))


def _is_entry(label: str, field: str, heading: str, cells: list[Cell]) -> bool:
    """Whether a row is an entry of the list under `heading`, such as `Thrift, 3` under Core Values."""
    if not heading or is_not_kept(label) or (not field and near_field(label) in LISTS):
        return False
    if heading in RATED:
        if not all(cell.problem or number_of(cell.text) is not None for cell in cells):
            return False
        # A Core Value may be called Society, but Tech with a number is still Tech.
        return not field or (bool(cells) and field not in (*NUMBERS, *SWITCHES, "Name", "Notes"))
    if heading == "Themes":
        return not field
    return not cells and field in ("", *CAPABILITIES, "Adept", "Omnicompetent")
