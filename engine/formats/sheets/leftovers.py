"""Text that belongs to no field is left out with a remark, unless it looks like scores or Themes."""

import re

from engine.formats.quoting import quote
from engine.formats.sheets.entries import rating
from engine.formats.sheets.labels import narrow, word
from engine.formats.sheets.report import Report
from engine.rules.review import NAME_LENGTH
from engine.rules.sheet import PROFESSION_RANGE, THEMES

# Other things that people put on a sheet or a page, which would pass for entries of a list.
_NOT_KEPT = re.compile(
    r"(?i)\W*+(?:(?:player|played ?by|age|gender|pronouns|concept|background|equipment|twists|xp)[*_ ]*+(?:[:=]|\d|$)"
    r"|(?:page|session|chapter|act|scene|version|level|id|no|number|count)\W*+\d)"
)
_PAGE_MARKER = re.compile(r"(?i)\W*+(?:page|session|chapter|act|scene|version) \d[^:]*+$")
_TOTALS = {
    *("total", "totals", "subtotal", "grandtotal", "sum", "average", "averages", "avg", "mean", "median"),
    *("summe", "gesamt", "suma", "somme", "totale", "итого", "合計", "合计"),
}
_THEME = re.compile(rf"(?i)(?:^|[:,;] ?)\W{{0,3}}(?:{'|'.join(THEMES)})\W{{0,3}}?(?:[(\[:,;–—]|- |$)")
_ENOUGH_TO_TELL = 500


def is_page_marker(text: str) -> bool:
    """Whether this is a line such as `Page 2` or `Act 3`, which is about the document and not about a character."""
    return bool(_PAGE_MARKER.match(narrow(text[:_ENOUGH_TO_TELL])))


def is_prose(text: str) -> bool:
    """Whether this reads as a sentence, and not as a name."""
    words = text.count(" ") + 1
    return len(text) > NAME_LENGTH or words > 7 or (words > 2 and text.endswith(tuple(".!?"))) or text.endswith("。")


def is_doubtful_name(text: str) -> bool:
    """Whether a cell with nothing beside it is likelier a heading or a remark than a character's name."""
    return is_prose(text) or is_page_marker(text) or text.endswith((":", "?")) or is_totals_label(text)


def is_totals_label(text: str) -> bool:
    return word(text) in _TOTALS


def is_not_kept(text: str) -> bool:
    """Whether this starts with a label that sheets often have and that is no field, such as `Age:` or `Page 2`."""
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


def remark_if_like_entries(report: Report, line: int, label: str, text: str) -> None:
    """Says that an NPC's own label was kept as a note, if what is under it may have been meant as scores."""
    if looks_like_entries(f"{label}: {text}"):
        report.skip(
            line,
            f"{quote(label)} was kept with the notes. If it has scores, put them under Professions or Core Values.",
        )
