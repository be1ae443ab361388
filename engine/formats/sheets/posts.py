"""Reads sheets that are written as in a forum post: labelled lines, with lists on the line or under it."""

import re
from collections.abc import Iterator

from engine.formats.quoting import quote
from engine.formats.sheets.draft import Draft
from engine.formats.sheets.entries import rating, starts_with_theme
from engine.formats.sheets.labels import LISTS, NUMBERS, RATED, SWITCHES, narrow, near_field, number_of, switch_of
from engine.formats.sheets.leftovers import (
    is_not_kept,
    is_page_marker,
    is_prose,
    leave_out,
    looks_like_entries,
    remark_if_like_entries,
)
from engine.formats.sheets.lines import Line, read_lines
from engine.formats.sheets.notes import note_of
from engine.formats.sheets.report import Report
from engine.formats.sheets.titles import name_in, split_sheets, titles
from engine.formats.sheets.wrapping import unwrap
from engine.rules.sheet import CAPABILITIES

_LABELLED = re.compile(r"([^:：]{1,40})[:：](.*)")
_PLAIN_NAME = re.compile(r"(?i)\W*+(?:npc name|npc|name)[*_]*+ ?(?:[:=–—-]|$)")


def read_post(text: str, report: Report, *, npc: bool) -> Iterator[Draft]:
    for lines in split_sheets(unwrap(read_lines(text))):
        first = next((at for at, line in enumerate(lines) if line.field), None)
        if first is None:
            continue
        draft = Draft(lines[first].number, report, npc=npc)
        _read_fields(lines[first:], draft)
        _read_title(lines[:first], draft)
        if npc and draft.name and not draft.has_scores and not any(map(_is_plain_name, lines)):
            remedy = "If it is an NPC without scores, put “Name:” before it."
            report.mistake(draft.line_of("name"), f"{quote(draft.name)} has no Capabilities. {remedy}")
        yield draft


def _is_plain_name(line: Line) -> bool:
    """Without scores, only a label such as `Name:` tells an NPC from a title, or from `Character: brave`."""
    return line.field == "Name" and bool(_PLAIN_NAME.match(narrow(line.text)))


def _read_title(above: list[Line], draft: Draft) -> None:
    if not draft.values["Name"] and (found := titles(above)):
        draft.add(found[0].number, "Name", name_in(found[0]))
        if len(found) > 1:
            either = f"The name could be {quote(found[0].text)} or {quote(found[1].text)}."
            draft.report.mistake(found[0].number, f"{either} Put “Name:” before the right one.")
    names = [name for _, name in draft.values["Name"][:1]]
    for line in above:
        if name_in(line) not in names:
            _leave_out(line, draft.report)


def _read_fields(lines: list[Line], draft: Draft) -> None:
    opener: Line | None = None  # the label that the lines below may belong to
    above = lines[0]
    # The lines under a heading that wasn't understood may be about someone else, so they aren't kept as notes.
    under_heading = False
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        under_heading = under_heading and not line.field
        if opener and opener.field == "Notes" and _is_note(line, opener):
            for text in (*[""] * min(line.gap, 2), line.typed):
                draft.add(line.number, "Notes", text)
        elif line.field and not (opener and _is_entry_after_all(line, opener)):
            draft.add(line.number, line.field, line.value)
            # A Capability under its heading doesn't end the list.
            opener = opener if opener and opener.field == "Capabilities" and line.field in NUMBERS else line
        elif opener and opener.field != "Notes" and _belongs(line, opener, above):
            draft.add(line.number, opener.field, line.text)
        else:
            if draft.npc and not under_heading and _can_be_note(line):
                _keep_as_note(line, below, draft)
            else:
                _leave_out(line, draft.report)
                under_heading = under_heading or _stands_apart(line)
            opener = None if line.heading or line.gap or line.text.endswith(":") else opener
        above = line


def _stands_apart(line: Line) -> bool:
    return bool(line.heading or line.gap or line.ruled)


def _can_be_note(line: Line) -> bool:
    """Whether an NPC's line that is no field is worth keeping: it isn't a slip, lost scores or a heading."""
    if _misspelt_field(line) or is_page_marker(line.text):
        return False
    if note_of(line.text).label:
        return True
    return not looks_like_entries(line.text) and (line.bullet or is_prose(line.text) or not _stands_apart(line))


def _keep_as_note(line: Line, below: Line | None, draft: Draft) -> None:
    note = note_of(line.text)
    if not note.label:
        draft.add(line.number, "Notes", line.typed)
    # A label with nothing after it or under it is a template's, and was left blank.
    elif note.text or (below and not below.field and not note_of(below.text).label):
        draft.add(line.number, "Notes", str(note))
        remark_if_like_entries(draft.report, line.number, note.label, note.text)


def _is_note(line: Line, opener: Line) -> bool:
    if line.field:
        read = number_of if line.field in NUMBERS else switch_of if line.field in SWITCHES else None
        return opener.firm and not line.firm and (read is None or read(line.value) is None)
    return not line.ruled and not _misspelt_field(line)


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
    if _nested(line, opener) and not line.gap:
        return True
    return not opener.value and line.field not in (*NUMBERS, *SWITCHES, "Notes")


def _belongs(line: Line, opener: Line, above: Line) -> bool:
    """Whether a line with no label of ours goes on with the field above it."""
    labelled = _LABELLED.fullmatch(line.text)
    entry = rating(narrow(line.text).replace("*", "").rstrip(".,;"))
    if (line.ruled and above is not opener) or (labelled and is_not_kept(line.text)):
        return False
    if opener.field not in LISTS:
        awaited = above is opener and not opener.value and (opener.heading or not line.gap)
        return awaited and (not labelled or opener.field == "Portrait")
    if opener.field == "Themes":
        fits = starts_with_theme(line.text) and not re.search(r"[^)]\.$", line.text.partition(":")[0])
        if not (fits or labelled or line.bullet or above is opener or line.text.endswith((")", "),", "）"))):
            return False
    else:
        fits = opener.field in RATED and entry is not None and entry.score < 10 and not is_not_kept(line.text)
    if labelled and not fits and (opener.field != "Themes" or _misspelt_field(line) or not labelled[2].strip("*_ ")):
        return False
    if labelled and _misspelt_field(line) in LISTS:
        return False
    if opener.value:
        wrapped = above.text.endswith(tuple(",;，；、")) or _nested(line, opener)
        return not line.gap and (wrapped or (fits and (not labelled or opener.field == "Themes")))
    if line.heading or _misspelt_field(line) in LISTS:
        return fits
    return fits or line.bullet or above is opener or not line.gap


def _misspelt_field(line: Line) -> str:
    """The field whose label this line misspells."""
    labelled = _LABELLED.fullmatch(line.text)
    field = near_field(labelled[1] if labelled else line.text.rstrip("0123456789 "))
    # Without a colon, "Reserved" is more likely a word than a label.
    return field if labelled or field in (*LISTS, *CAPABILITIES) else ""


def _leave_out(line: Line, report: Report) -> None:
    if field := _misspelt_field(line):
        report.mistake(
            line.number, f"{quote(line.text.partition(':')[0].strip('*_'))} isn't a field. Did you mean {field}?"
        )
    else:
        leave_out(report, line.number, line.text, f"{quote(line.typed)} wasn't understood, and was left out.")
