"""Joins the lines of a pasted sheet that were broken apart by a page's width or by a table's cells."""

import re

from engine.formats.sheets.entries import rating, starts_with_theme
from engine.formats.sheets.labels import COLUMN_TITLES, LISTS, NUMBERS, RATED, SWITCHES, is_blank, switch_of, word
from engine.formats.sheets.leftovers import is_not_kept
from engine.formats.sheets.lines import Line
from engine.rules.sheet import THEMES

_LONGEST_LIST = 3000
_PROSE = ("Civilization", "Society", "Neuroform")
_SCORE_FIRST = re.compile(r"(?:\d{1,2}(?: ?/ ?5)?|[●○★☆]++) ?(?:[,;]|$)")
_BROKEN_WORD = re.compile(r"[^\W\d][-‐\xad]$")


def unwrap(lines: list[Line]) -> list[Line]:
    width = max((len(line.typed) for line in lines), default=0)
    joined: list[Line] = []
    field, last_length = "", 0  # the field that is being written, and the length of the line just above
    for line in lines:
        full = width > 30 and last_length + len(line.text.partition(" ")[0]) >= 0.85 * width
        if joined and field != "Notes" and _goes_on(joined[-1], line, field, full=full):
            _join(joined[-1], line)
        elif line.field or field not in LISTS or not joined[-1].field or word(line.text) not in COLUMN_TITLES:
            joined.append(line)
            is_entry = field in LISTS and line.field in NUMBERS and (field == "Capabilities" or not line.value)
            field = field if is_entry else line.field or field
        last_length = len(line.typed)
    return joined


def _goes_on(above: Line, line: Line, field: str, *, full: bool) -> bool:
    """Whether `above` stops in the middle of something that `line` can finish."""
    start, rest = above.value if above.field else above.text, line.text
    if line.bullet or line.ruled or len(start) > _LONGEST_LIST or (above.field in LISTS and is_blank(start)):
        return False
    if above.field in SWITCHES:
        return word(above.text) == word(above.field) and switch_of(rest) is not None
    last_entry = re.split("[,;，、]", start[-200:])[-1].strip(" .*")
    unscored = rating(last_entry) is None and bool(last_entry or not start)
    if _SCORE_FIRST.match(rest):
        return unscored and (field in (*RATED, *NUMBERS) or not start)
    if line.gap or line.heading or is_not_kept(rest):
        return False
    if field in _PROSE:
        return bool(start) and full and not line.field and ":" not in rest and rating(rest) is None
    if field not in LISTS or (line.field and line.firm and line.value):
        return False
    if _is_open(start):
        return True
    if line.field:
        return field == "Competitive Advantage" and start.endswith(",") and line.field not in LISTS
    if rest.startswith((",", ";")) or _BROKEN_WORD.match(start[-2:]) or (rest[0] in "(（" and start[-1:] not in ",)"):
        return True
    inline = above.field == field or last_entry != start.strip(" .*")
    if field == "Themes":
        if not last_entry or last_entry.endswith((")", "]", "）")) or starts_with_theme(rest):
            return False
        bare = last_entry.strip(":–—- ").title() in THEMES
        return full if inline else bare and not re.search(r"[(:!]", rest)
    return inline and (unscored if field in RATED else full and bool(last_entry))


def _is_open(text: str) -> bool:
    unquoted = re.sub(r'"[^"]*+"', "", text)
    return sum(map(unquoted.count, '([（“"')) > sum(map(unquoted.count, ")]）”"))


def _join(above: Line, line: Line) -> None:
    def together(start: str) -> str:
        if _BROKEN_WORD.match(start[-2:]):
            return (start[:-1] if line.text[0].islower() else start) + line.text
        return f"{start} {line.text}".strip()

    above.typed, above.text = together(above.typed), together(above.text)
    above.value = line.text if above.field in SWITCHES else together(above.value) if above.field else ""
