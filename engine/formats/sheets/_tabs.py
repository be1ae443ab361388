"""Decides which of a workbook's tabs hold characters, and says which were read and which were left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from engine.formats.quoting import quote
from engine.formats.sheets._grid import Grid, Row, Tab
from engine.formats.sheets._header import find_header
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.labels import NUMBERS, RATED, field_of
from engine.formats.sheets.limits import MOST_SHEETS
from engine.formats.sheets.posts import read_post
from engine.formats.sheets.report import Report
from engine.formats.sheets.tables import read_table
from engine.rules.names import clean, name_key

_MOST_NAMED = 8
_NPC_TITLE = re.compile(r"(?i)\b(?:npcs?|cast|people)\b")
_TITLE_IT = " as NPCs without scores, put “NPCs” in the title"


@dataclass(frozen=True)
class Chosen:
    """The drafts on the tabs that were read, those tabs' reports, and sentences about the choice."""

    drafts: list[Draft]
    reports: list[Report]
    remarks: list[str]


@dataclass(frozen=True)
class _Candidate:
    title: str
    drafts: list[Draft]
    report: Report
    is_table: bool


def choose_tabs(tabs: list[Tab], *, npc: bool) -> Chosen:
    """A tab is read if it gives a character a name and a Capability, or is a table of NPCs that have no scores.

    Covers, summaries and lists of options are neither.
    """
    candidates = [_read(tab, say_tab=len(tabs) > 1, npc=npc) for tab in tabs if not tab.hidden]
    scored = [tab for tab in candidates if any(draft.has_scores for draft in tab.drafts)]
    labelled = [tab for tab in scored if any(draft.has_scores and _has_name_label(draft) for draft in tab.drafts)]
    if not labelled and len(candidates) > 1:
        for tab in scored:
            _name_after(tab)
    with_scores = labelled or scored
    lists = _lists_of_new_names(candidates, with_scores) if npc else []
    of_npcs = [tab for tab in lists if _is_of_npcs(tab)]
    found = {tab.title for tab in [*with_scores, *of_npcs] or lists}
    # Where no tab has a character, the mistakes of all of them say why.
    read = [tab for tab in candidates if tab.title in found or not found]
    others = [tab for tab in candidates if found and tab.title not in found]
    drafts = [draft for tab in read for draft in tab.drafts]
    reports = [*(tab.report for tab in read), *_divided_characters(drafts, others)]
    remarks = [
        _listing("Read", [tab.title for tab in read if found and len(tabs) > 1]),
        _listing("Left out", [tab.title for tab in others], ", where no character has both a Name and a Capability"),
        _listing("To add the names on", [tab.title for tab in lists if tab.title not in found], _TITLE_IT),
        _listing("Left out", [tab.title for tab in tabs if tab.hidden], ", which the workbook hides"),
    ]
    return Chosen(drafts, reports, [remark for remark in remarks if remark])


def _read(tab: Tab, *, say_tab: bool, npc: bool) -> _Candidate:
    report = Report(tab.title if say_tab else "")
    if header := find_header(tab.grid.rows, npc=npc):
        drafts = read_table(tab.grid, header, report, npc=npc)
    else:
        drafts = read_post(_as_post(tab.grid, report), report, npc=npc)
    # One too many is enough to be refused.
    return _Candidate(tab.title, list(islice(drafts, MOST_SHEETS + 1)), report, is_table=header is not None)


def _lists_of_new_names(candidates: list[_Candidate], with_scores: list[_Candidate]) -> list[_Candidate]:
    """The tables that have names and no scores. One that repeats a name from a tab with scores is an index."""
    scored = {name_key(draft.name) for tab in with_scores for draft in tab.drafts}
    found = []
    for tab in candidates:
        names = {name_key(draft.name) for draft in tab.drafts if draft.name}
        if tab.is_table and names and names.isdisjoint(scored):
            found.append(tab)
    return found


def _is_of_npcs(tab: _Candidate) -> bool:
    """Whether a table without scores says that it lists NPCs, and not places or players."""
    fields = ("Hidden", "Extras", "Core Values", "Professions")
    return bool(_NPC_TITLE.search(tab.title)) or any(draft.states(field) for draft in tab.drafts for field in fields)


def _as_post(grid: Grid, report: Report) -> str:
    """A tab without a header is read as its cells would be if they were pasted into the form."""
    lines = [""] * grid.rows[-1].line
    for row in grid.rows:
        cells = list(dict.fromkeys(row.cells.values()))
        field = field_of(cells[0].text)
        for cell in cells:
            if cell.problem and (not cell.is_date or field in (*NUMBERS, *RATED)):
                report.mistake(row.line, cell.problem)
        if _is_hidden(grid, row):
            report.skip(row.line, f"{quote(cells[0].text)} is in a hidden row or column, and was read all the same.")
        # In a post, “Hidden” alone means yes. Here it is a label whose cell was left empty.
        if len(cells) > 1 or field not in ("Hidden", "Extras"):
            lines[row.line - 1] = "\t".join(cell.text for cell in cells)
    return "\n".join(lines)


def _is_hidden(grid: Grid, row: Row) -> bool:
    return row.line in grid.hidden_rows or not grid.hidden_columns.isdisjoint(row.cells)


def _has_name_label(draft: Draft) -> bool:
    """A name that was taken from a title is on a line above the draft's first field."""
    return draft.states("Name") and draft.line_of("name") >= draft.line


def _name_after(tab: _Candidate) -> None:
    """Where each character has a tab, the tab's title may be the only name."""
    if len(tab.drafts) == 1 and not tab.drafts[0].states("Name"):
        tab.drafts[0].add(tab.drafts[0].line, "Name", clean(tab.title))


def _divided_characters(drafts: list[Draft], left_out: list[_Candidate]) -> Iterator[Report]:
    """Mistakes for tabs that add to a character on another tab. Leaving those out could reveal a hidden NPC."""
    by_name = {name_key(draft.name): draft for draft in drafts if draft.name}
    for tab in left_out:
        report = Report(tab.title)
        for extra in tab.drafts:
            if (main := by_name.get(name_key(extra.name))) is None:
                continue
            for field in ("Hidden", "Core Values", "Professions", "Themes"):
                if extra.states(field) and not main.states(field):
                    report.mistake(
                        extra.line,
                        f"This gives {field} for {quote(main.name)}, whose Capabilities are on the tab "
                        f"{quote(main.report.tab)}. Put all of a character on one tab, or hide this one.",
                    )
        yield report


def _listing(verb: str, titles: list[str], why: str = "") -> str:
    if not titles:
        return ""
    named = ", ".join(map(quote, titles[:_MOST_NAMED]))
    more = f" and {len(titles) - _MOST_NAMED} more" if len(titles) > _MOST_NAMED else ""
    return f"{verb} the {'tabs' if len(titles) > 1 else 'tab'} {named}{more}{why}."
