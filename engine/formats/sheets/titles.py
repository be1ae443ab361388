"""Splits a post of several sheets into each one's lines, and finds a sheet's name when no line says `Name:`."""

import re
from collections.abc import Iterator

from engine.formats.sheets.entries import rating, starts_with_theme
from engine.formats.sheets.lines import Line
from engine.rules.review import NAME_LENGTH
from engine.rules.sheet import PROFESSION_RANGE

_SHEET_OF = re.compile(r"(?i)(?:character sheet|sheet)(?: for| ?[:–—-]) ")
# A chat's "Sam — Today at 9:14 PM", a sentence that leads in, or a field that we don't keep.
_NO_NAME = re.compile(r"\d:\d\d|[:?]$|: ")
_ABOUT_THE_POST = re.compile(
    r"(?i)\b(?:sheets?|characters?|cast|npcs|campaign|sufficiently advanced|background|description|appearance)\b"
)


def split_sheets(lines: list[Line]) -> Iterator[list[Line]]:
    start, named, rated = 0, False, -1
    ahead = _capabilities_ahead(lines)
    for at, line in enumerate(lines):
        cut = None
        if line.field == "Name":
            titled = rated >= 0 and not lines[start].field and ahead[at]
            if (named and (line.firm or not _in_notes(lines, at))) or titled:
                cut = at - 1 if lines[at - 1].heading and not lines[at - 1].field else at
        elif line.rates_capabilities and rated >= 0:
            cut = _title_between(lines, rated, at, headed=lines[start].heading)
        if cut is not None:
            yield lines[start:cut]
            start, named, rated = cut, False, -1
        value_below = at + 1 < len(lines) and not lines[at + 1].field
        named = named or (line.field == "Name" and (bool(line.value) or value_below))
        rated = at if line.rates_capabilities else rated
    if lines:
        yield lines[start:]


def _in_notes(lines: list[Line], at: int) -> bool:
    label = next((lines[above] for above in range(at - 1, -1, -1) if lines[above].field), None)
    return label is not None and label.field == "Notes" and label.firm


def _capabilities_ahead(lines: list[Line]) -> list[bool]:
    """For each line, whether Capabilities come after it and before the next `Name:`."""
    found, ahead = [], False
    for line in reversed(lines):
        found.append(ahead)
        ahead = line.field != "Name" and (ahead or line.rates_capabilities)
    return found[::-1]


def _title_between(lines: list[Line], rated: int, at: int, *, headed: bool) -> int | None:
    """Where a new sheet begins, if the Capabilities at `at` aren't more of those at `rated`."""
    labelled = lines[at].field == "Capabilities"
    between = range(at - 1, rated, -1)
    free = [place for place in between if not lines[place].field and (not lines[place].bullet or lines[place].gap)]
    headings = [place for place in free if lines[place].heading]
    plain = [
        place
        for place in free
        if (lines[place].gap or lines[place].ruled or (labelled and place == at - 1 and not rating(lines[place].text)))
        and ((labelled and place == at - 1) or not _is_entry(lines[place].text))
    ]
    if found := headings if headed and headings else headings + plain:
        return max(found)
    breaks = [place for place in (at, *between) if lines[place].gap or lines[place].ruled]
    return breaks[0] if labelled and breaks else None


def _is_entry(text: str) -> bool:
    entry = rating(text)
    return starts_with_theme(text) or (entry is not None and entry.score in PROFESSION_RANGE)


def titles(above: list[Line]) -> list[Line]:
    """Of the lines above a sheet's first field, those that could be its name."""
    short = [line for line in above if len(name_in(line)) <= NAME_LENGTH]
    found = [line for line in short if not _NO_NAME.search(name_in(line))] or [line for line in short if line.heading]
    for likelier in (
        lambda line: not _ABOUT_THE_POST.search(name_in(line)),
        lambda line: line.heading,
        lambda line: not line.text.endswith((".", "!", "*", "_", '"', "”")),
    ):
        found = [line for line in found if likelier(line)] or found
    return found


def name_in(title: Line) -> str:
    lead = _SHEET_OF.match(title.text)
    name = title.text[lead.end() :] if lead else title.text
    return name.removesuffix(":").strip() if title.heading else name
