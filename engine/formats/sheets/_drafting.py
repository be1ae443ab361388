"""Turns the cells that a table has for one character into a draft, and reports the cells that it can't use."""

import re
from typing import NamedTuple

from engine.formats.quoting import quote
from engine.formats.sheets._grid import Cell
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.entries import rating
from engine.formats.sheets.formulas import restore
from engine.formats.sheets.labels import (
    CAPABILITY_FIELDS,
    LISTS,
    RATED,
    SWITCHES,
    is_blank,
    near_field,
    number_of,
    switch_of,
)
from engine.formats.sheets.leftovers import (
    is_doubtful_name,
    is_totals_label,
    leave_out,
    looks_like_entries,
    remark_if_like_entries,
)
from engine.formats.sheets.report import Report
from engine.rules.names import clean

# What a spreadsheet shows, and saves in a CSV file, for a formula that failed: `#N/A`, `#DIV/0!`.
_ERROR = re.compile(r"#[A-Z/0]{1,12}[!?]?")


class Value(NamedTuple):
    """A cell with the label of its column or row."""

    cell: Cell
    line: int
    field: str  # empty if the label isn't one of ours
    label: str
    label_line: int
    place: str  # what to call the column or row if it has no label
    hidden: bool = False  # the spreadsheet hides this field for every character
    entry_name: str = ""  # the name that goes with the cell's score or descriptor


class Drafter:
    """Drafts the characters of one table, in order."""

    def __init__(self, report: Report, *, npc: bool) -> None:
        self.report = report
        self.npc = npc
        self.fields: set[str] = set()  # those that the header has
        self._used: set[Cell] = set()
        self._near_fields: dict[str, str] = {}

    def draft(self, values: list[Value], *, hidden: bool) -> Draft | None:
        """None if the values are no character's, or the spreadsheet hides the character."""
        values = _without_repeats(values)
        name = next((value for value in values if value.field == "Name" and _is_name(value.cell)), None)
        others = [value for value in values if value.field not in ("", "Name")]
        stated = [value for value in others if not self._is_filler(value)]
        if hidden:
            if shown := name or next(iter(stated), None):
                why = "is in a hidden row or column, and was left out."
                self.report.skip(shown.line, f"{quote(shown.cell.text)} {why}")
            return None
        if name and _is_totals(name, others):
            self.report.skip(name.line, f"{quote(name.cell.text)} looks like a row of totals, and was left out.")
            return None
        notes = [value for value in values if self._is_own_note(value)]
        is_npc = self.npc and name and (notes or not is_doubtful_name(clean(name.cell.text)))
        if not stated and not is_npc and (name is None or _is_heading(name, others)):
            self._skip(name, values)
            return None
        if name is None and len(stated) == 1 and not looks_like_entries(clean(stated[0].cell.text)):
            self.report.skip(stated[0].line, f"{quote(stated[0].cell.text)} has no name beside it, and was left out.")
            return None
        draft = Draft(values[0].line, self.report, npc=self.npc)
        for value in notes:
            self._add_note(draft, value)
        for value in _with_scores_joined(values):
            if value.field:
                self._add(draft, value)
            elif value.cell not in self._used and not self._is_own_note(value) and not self._is_blank_note(value):
                self.leave_out(value)
        return draft

    def leave_out(self, value: Value) -> None:
        """Reports a value that has no field. It is a mistake if its label is misspelt, or it looks like a score."""
        label, line = clean(value.label), value.label_line
        if near := self._misspelt_field(label):
            self.report.mistake(line, f"{quote(label)} isn't a field. Did you mean {near}?")
        elif label or not _says_nothing(value.cell):
            why = _why_left_out(value)
            if value.cell.computed:
                self.report.skip(line, why)  # a total, say, which adds nothing to the scores
            else:
                leave_out(self.report, line, f"{label}: {clean(value.cell.text)}".strip(": "), why)

    def _misspelt_field(self, label: str) -> str:
        if label not in self._near_fields:
            self._near_fields[label] = near_field(label)  # slow, so once for each label
        near = self._near_fields[label]
        return "" if near in self.fields else near

    def _has_own_label(self, value: Value) -> bool:
        """Whether this is an NPC's cell under a label of the GM's own, such as Faction."""
        label = clean(value.label)
        return self.npc and bool(label) and not value.field and not self._misspelt_field(label)

    def _is_blank_note(self, value: Value) -> bool:
        return self._has_own_label(value) and is_blank(clean(value.cell.text)) and not value.cell.problem

    def _is_own_note(self, value: Value) -> bool:
        """Whether a cell goes into an NPC's notes. A sum that a formula gives would only go out of date there."""
        cell = value.cell
        if not self._has_own_label(value) or (cell.problem and not cell.is_date):
            return False
        text = clean(cell.text)
        return not (is_blank(text) or (cell.computed and (number_of(text) is not None or _says_nothing(cell))))

    def _add_note(self, draft: Draft, value: Value) -> None:
        label = clean(value.label).rstrip(":： ")
        for text in filter(None, map(clean, restore(value.cell.text).splitlines())):
            draft.add(value.line, "Notes", f"{label}: {text}")
            remark_if_like_entries(self.report, value.label_line, label, text)

    def _is_filler(self, value: Value) -> bool:
        """Whether this may be a template's checkbox, formula or merge that runs on past the last character."""
        if value.field in SWITCHES or value.cell in self._used or _says_nothing(value.cell):
            return True
        return value.cell.computed and value.field not in CAPABILITY_FIELDS

    def _skip(self, name: Value | None, values: list[Value]) -> None:
        if name:
            self.report.skip(name.line, f"{quote(name.cell.text)} has no scores, and was left out.")
        for value in values:
            if value.field or value.cell.computed or _says_nothing(value.cell):
                continue
            if self._has_own_label(value):
                self.report.skip(value.line, f"{quote(value.cell.text)} has no name beside it, and was left out.")
            else:
                self.report.skip(value.label_line, _why_left_out(value))

    def _add(self, draft: Draft, value: Value) -> None:
        cell = value.cell
        self._used.add(cell)
        if value.hidden:
            why = "is in a hidden row or column, and was read all the same."
            self.report.skip(value.label_line, f"{quote(value.label or value.field)} {why}")
        if cell.problem and not (cell.is_date and value.field == "Notes"):
            self.report.mistake(value.line, cell.problem)
            draft.unknown.add(value.field)
            return
        text = f"{value.entry_name}: {cell.text}" if value.entry_name else restore(cell.text)
        for part in text.splitlines() if value.field == "Notes" or value.field in LISTS else [text]:
            draft.add(value.line, value.field, clean(part))


def _says_nothing(cell: Cell) -> bool:
    """Whether this is a dash, a zero, an empty checkbox, or a formula that has no value."""
    text = clean(cell.text)
    return is_blank(text) or switch_of(text) is False or bool(_ERROR.fullmatch(text))


def _is_name(cell: Cell) -> bool:
    """A formula that copies an empty cell gives a zero or an error, which is no name."""
    return not (cell.computed and cell.text and _says_nothing(cell))


def _is_heading(name: Value, others: list[Value]) -> bool:
    """Whether a name that has only a template's filler beside it is a heading, and not an unfinished character."""
    return not name.cell.problem and not any(
        value.field in CAPABILITY_FIELDS or (value.field in SWITCHES and switch_of(value.cell.text)) for value in others
    )


def _is_totals(name: Value, others: list[Value]) -> bool:
    """Whether this is a row such as `Total` or `Average`, with nothing but numbers beside it."""
    texts = [value.cell.text.strip() for value in others if not value.cell.computed and value.field not in SWITCHES]
    return is_totals_label(name.cell.text) and bool(others) and all(re.fullmatch(r"[\d.,]++", text) for text in texts)


def _why_left_out(value: Value) -> str:
    if not clean(value.label):
        return f"{value.place} has no heading, and was left out."
    return f"{quote(value.label)} isn't a field of a sheet, so its cells were left out."


def _without_repeats(values: list[Value]) -> list[Value]:
    """A merged cell counts once for each field that it covers."""
    first: dict[tuple[Cell, str, str], Value] = {}
    for value in values:
        first.setdefault((value.cell, value.field, value.entry_name), value)
    return list(first.values())


def _with_scores_joined(values: list[Value]) -> list[Value]:
    """Under a merged label, an entry's name and its score may be in two cells side by side."""
    joined: list[Value] = []
    for value in values:
        if joined and value.field in RATED and _is_score_of(joined[-1], value):
            value = value._replace(entry_name=joined.pop().cell.text)
        joined.append(value)
    return joined


def _is_score_of(name: Value, score: Value) -> bool:
    beside = (name.field, name.line) == (score.field, score.line) and not (name.entry_name or name.cell.problem)
    return beside and score.cell.text.isdecimal() and rating(clean(name.cell.text)) is None
