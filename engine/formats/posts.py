"""Sheets written as a post: labelled lines, with lists on the line or under it."""

import re
from collections.abc import Iterator

from engine.formats.draft import Draft
from engine.formats.entries import rating, starts_with_theme
from engine.formats.labels import LISTS, NUMBERS, RATED, near_field, number_of, word
from engine.formats.lines import Line, read_lines
from engine.formats.report import Report, quote
from engine.formats.titles import name_in, split_sheets, titles

_LABELLED = re.compile(r"([^:：]{1,40})[:：](.*)")


def read_post(text: str, report: Report) -> Iterator[Draft]:
    for lines in split_sheets(read_lines(text)):
        first = next((at for at, line in enumerate(lines) if line.field), None)
        if first is None:
            continue
        draft = Draft(lines[first].number, report)
        _read_fields(lines[first:], draft)
        _read_title(lines[:first], draft)
        yield draft


def _read_title(above: list[Line], draft: Draft) -> None:
    if not draft.said["Name"] and (found := titles(above)):
        draft.add(found[0].number, "Name", name_in(found[0]))
        if len(found) > 1:
            either = f"The name could be {quote(found[0].text)} or {quote(found[1].text)}."
            draft.report.mistake(found[0].number, f"{either} Put “Name:” before the right one.")
    names = [name for _, name in draft.said["Name"][:1]]
    for line in above:
        if name_in(line) not in names:
            _leave_out(line, draft.report)


def _read_fields(lines: list[Line], draft: Draft) -> None:
    opener: Line | None = None  # the label that the lines below may belong to
    above = lines[0]
    for line in lines:
        if opener and opener.field == "Notes" and _is_note(line):
            for text in (*[""] * min(line.gap, 2), line.typed):
                draft.add(line.number, "Notes", text)
        elif line.field and not (opener and _is_entry_after_all(line, opener)):
            draft.add(line.number, line.field, line.value)
            # A Capability under its heading doesn't end the list.
            opener = opener if opener and opener.field == "Capabilities" and line.field in NUMBERS else line
        elif opener and opener.field != "Notes" and _belongs(line, opener, above):
            draft.add(line.number, opener.field, line.text)
        else:
            _leave_out(line, draft.report)
            opener = None if line.heading or line.gap or line.text.endswith(":") else opener
        above = line


def _is_note(line: Line) -> bool:
    if line.field:
        return not line.firm and not (line.field in NUMBERS and number_of(line.value) is not None)
    return not line.ruled and not _slip(line)


def _nested(line: Line, opener: Line) -> bool:
    return line.indent > opener.indent or (line.bullet and not opener.bullet)


def _is_entry_after_all(line: Line, opener: Line) -> bool:
    """`Society: 4` among the Core Values, or `- Stringtech` under Competitive Advantage."""
    if opener.field in ("Competitive Advantage", "Expertise"):
        return (
            not opener.value and line.field not in LISTS and not re.search(r"[:：\d]", line.text) and not line.heading
        )
    if opener.field not in ("Core Values", "Professions") or not line.value.strip("()").isdecimal():
        return False
    return line.field not in (*NUMBERS, "Hidden") or (_nested(line, opener) and not line.gap)


def _belongs(line: Line, opener: Line, above: Line) -> bool:
    """Whether a line with no label of ours goes on with the field above it."""
    labelled = _LABELLED.fullmatch(line.text)
    entry = rating(line.text.replace("*", "").rstrip(".,;"))
    if line.ruled and above is not opener:
        return False
    if opener.field not in LISTS:
        awaited = above is opener and not opener.value and (opener.heading or not line.gap)
        return awaited and (not labelled or opener.field == "Portrait")
    if opener.field == "Themes":
        fits = starts_with_theme(line.text)
    else:
        fits = opener.field in RATED and entry is not None and entry.score < 10 and word(entry.name) != "twists"
    if labelled and not fits and (opener.field != "Themes" or _slip(line) or not labelled[2].strip("*_ ")):
        return False
    if labelled and _slip(line) in LISTS:
        return False
    if opener.value:
        wrapped = above.text.endswith((",", ";")) or _nested(line, opener)
        return not line.gap and (wrapped or (fits and (not labelled or opener.field == "Themes")))
    if line.heading or _slip(line) in LISTS:
        return fits
    return fits or line.bullet or above is opener or not line.gap


def _slip(line: Line) -> str:
    """The field whose label this line misspells."""
    labelled = _LABELLED.fullmatch(line.text)
    return near_field(labelled[1] if labelled else line.text.rstrip("0123456789 "))


def _leave_out(line: Line, report: Report) -> None:
    if field := _slip(line):
        report.mistake(
            line.number, f"{quote(line.text.partition(':')[0].strip('*_'))} isn't a field. Did you mean {field}?"
        )
    else:
        report.skip(line.number, f"{quote(line.typed)} wasn't understood, and was left out.")
