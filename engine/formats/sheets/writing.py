"""Writes sheets as text, CSV or .xlsx, so that they read back the same."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from engine.formats.sheets import entries
from engine.formats.sheets._note_columns import note_cells, notes_after, own_columns, own_notes
from engine.formats.sheets.entries import quoted
from engine.formats.sheets.formulas import defuse
from engine.formats.sheets.labels import NUMERALS
from engine.formats.sheets.leftovers import is_doubtful_name, is_totals_label
from engine.formats.sheets.report import Report
from engine.rules.sheet import CAPABILITIES, THEMES, Expertise, Rating, Sheet, Theme

# An entry like this means the same wherever it stands in a list, so it is enough to try reading it alone.
_SELF_CONTAINED = re.compile(r'(?:[^"“”()\[\]:]|\([^"“”()\[\]:]*+\))*+')
_FIRST_COLUMNS = ("Name", *CAPABILITIES[:5], "Core Values", "Professions")


def write_text(sheets: Sequence[Sheet], *, npc: bool = False) -> str:
    """The plain form. Each line of the notes has a label, so that none can pass for another field.

    That label is `Notes`, except where an `npc`'s notes begin with lines that have the GM's own.
    """
    return "\n".join("".join(f"{line}\n" for line in _lines(sheet, npc)) for sheet in sheets)


def _lines(sheet: Sheet, npc: bool) -> list[str]:
    own = own_notes(sheet) if npc else []
    fields = _fields(sheet) | {"Notes": notes_after(sheet, len(own))}
    lines = [f"{label}: {line}".rstrip() for label, value in fields.items() if value for line in value.split("\n")]
    # Directly under the name, a line can't be taken for more of a list.
    return [*lines[:1], *map(str, own), *lines[1:]]


def write_csv(sheets: Sequence[Sheet], *, npc: bool = False) -> bytes:
    """One row a sheet. The byte order mark tells Excel that this is UTF-8."""
    columns, rows = _table(sheets, always=_FIRST_COLUMNS, npc=npc)
    out = io.StringIO()
    csv.writer(out).writerows([columns, *([defuse(row.get(column, "")) for column in columns] for row in rows)])
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(sheets: Sequence[Sheet], *, npc: bool = False) -> bytes:
    """One row a sheet, on one tab. The columns that a GM is likeliest to fill in are there even if they are empty."""
    from engine.formats.sheets._xlsx_writing import write_table  # slow to import, and seldom needed

    return write_table(
        *_table(sheets, always=(*_FIRST_COLUMNS, "Infrastructure", "Hidden", "Extras", "Notes"), npc=npc)
    )


def _table(sheets: Sequence[Sheet], always: Sequence[str], npc: bool) -> tuple[list[str], list[dict[str, str]]]:
    """The columns that are in use or in `always`, and each sheet's cells by column."""
    own = own_columns(sheets) if npc else []
    rows = [_cells(sheet) | note_cells(sheet, own) for sheet in sheets]
    fields = dict.fromkeys(("Name", *CAPABILITIES, *_FIRST_COLUMNS, *(_cells(sheets[0]) if sheets else always)))
    known = [*(field for field in fields if field != "Notes"), *own, "Notes"]
    return [column for column in known if column in always or any(row.get(column) for row in rows)], rows


def _cells(sheet: Sheet) -> dict[str, str]:
    scores = {rating.name: str(rating.score) for rating in sheet.capabilities}
    if is_totals_label(sheet.name) or (not scores and is_doubtful_name(sheet.name)):
        # The word “none” keeps this row from being read as a heading, or as totals.
        scores = dict.fromkeys(CAPABILITIES[:5], "none") | scores
    return scores | _fields(sheet) | {"Capabilities": ""}


def _fields(sheet: Sheet) -> dict[str, str]:
    expertise = {
        sheet.expertise.title(): sheet.expertise is not Expertise.PROFESSIONAL,
        "Adept": sheet.adept,
        "Omnicompetent": sheet.omnicompetent,
    }
    stated = {"Tech": sheet.stated_tech, "Import": sheet.stated_import, "Reserve": sheet.stated_reserve}
    return {
        "Name": sheet.name,
        "Civilization": sheet.civilization,
        "Society": sheet.society,
        "Neuroform": sheet.neuroform,
        "Capabilities": ", ".join(f"{rating.name} {rating.score}" for rating in sheet.capabilities),
        "Core Values": ", ".join(map(_rating, sheet.core_values)),
        "Expertise": ", ".join(name for name, held in expertise.items() if held),
        "Professions": ", ".join(map(_rating, sheet.professions)),
        "Competitive Advantage": ", ".join(map(_name, sheet.competitive_advantages)),
        "Bonus Twists": sheet.bonus_twists,
        "Bonus Reserve": sheet.bonus_reserve,
        "Infrastructure": NUMERALS[sheet.infrastructure] if sheet.infrastructure else "",
        "Themes": ", ".join(map(_theme, sheet.themes)),
        **{label: "" if score is None else str(score) for label, score in stated.items()},
        "Portrait": sheet.portrait,
        "Hidden": "yes" if sheet.hidden else "",
        "Extras": "yes" if sheet.extras else "",
        "Notes": sheet.notes,
    }


def _reads_back(text: str, entry: object, read: Callable[[str, int, Report], Iterable[object]]) -> bool:
    report = Report()
    same = _SELF_CONTAINED.fullmatch(text) and list(read(text, 0, report)) == [entry]
    return bool(same) and not report.mistakes and not report.skipped


def _name(name: str) -> str:
    return name if name[:1].isalnum() and _reads_back(name, name, entries.names) else quoted(name)


def _rating(rating: Rating) -> str:
    plain = f"{rating.name} {rating.score}"
    bare = rating.name[:1].isalnum() and _reads_back(plain, rating, entries.ratings)
    return plain if bare else f"{quoted(rating.name)} {rating.score}"


def _theme(theme: Theme) -> str:
    if theme.name[:1].isalnum() and _reads_back(str(theme), theme, entries.themes):
        return str(theme)
    name = theme.name if theme.name in THEMES else quoted(theme.name)
    return f"{name} ({quoted(theme.descriptor)})" if theme.descriptor else name
