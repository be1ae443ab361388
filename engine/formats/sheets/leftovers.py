"""Text that belongs to no field is left out with a remark, unless it looks like scores or Themes."""

import re

from engine.formats.quoting import quote
from engine.formats.sheets.entries import rating
from engine.formats.sheets.labels import narrow, word
from engine.formats.sheets.report import Report
from engine.rules.sheet import PROFESSION_RANGE, THEMES

# Other things that people put on a sheet or a page, which would pass for entries of a list.
_NOT_KEPT = re.compile(
    r"(?i)\W*+(?:(?:player|played ?by|age|gender|pronouns|concept|background|equipment|twists|xp)[*_ ]*+(?:[:=]|\d|$)"
    r"|(?:page|session|chapter|act|scene|version|level|id|no|number|count)\W*+\d)"
)
_THEME = re.compile(rf"(?i)(?:^|[:,;] ?)\W{{0,3}}(?:{'|'.join(THEMES)})\W{{0,3}}?(?:[(\[:,;–—]|- |$)")
_ENOUGH_TO_TELL = 500


def is_not_kept(text: str) -> bool:
    """Whether this starts with a label that sheets often have and we don't keep, such as `Age:` or `Page 2`."""
    return bool(_NOT_KEPT.match(narrow(text[:_ENOUGH_TO_TELL])))


def looks_like_entries(text: str) -> bool:
    """Whether this has a name with a score, a score alone, or a Theme."""
    text = narrow(text[:_ENOUGH_TO_TELL]).replace("*", "")
    scored = (rating(piece.strip(" .")) for piece in re.split("[,;|]", text) if not piece.lstrip()[:1].isdigit())
    return not is_not_kept(text) and (
        bool(_THEME.search(text) or re.match(r"[0-5](?:[,;]|$)", text))
        or any(
            entry and entry.score in PROFESSION_RANGE and word(entry.name) and entry.name.count(" ") < 4
            for entry in scored
        )
    )


def leave_out(report: Report, line: int, text: str, why: str) -> None:
    """Reports `text` as a mistake if it looks like entries, and otherwise remarks `why`."""
    if looks_like_entries(text):
        report.mistake(
            line,
            f"{quote(text)} looks like scores or Themes, but is under no label that takes them. "
            "Put it under one, such as Professions, or under Notes.",
        )
    else:
        report.skip(line, why)
