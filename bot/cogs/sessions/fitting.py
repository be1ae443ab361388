"""Choosing what a recap's card has room for on a phone."""

import re
import textwrap
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.cogs.sessions import weights
from bot.ui import text
from engine.formats import markup

# The letters in a row at 390 px, by how the line starts. They are on the low side, since letters differ in width.
_ROW_WIDTHS = {"## ": 22, "### ": 27, "-# ": 38, "> ": 31, "": 33}
_NOT_SEEN = re.compile(r"\*\*|\\(?=.)|\]\(https://\S+\)|[\u2068\u2069\ufe0f]")
# No card has room for more than the heaviest few, so the rest aren't tried.
_MOST_TRIED = 120


def _more(count: int, what: str) -> str:
    return text.small(f"…and {text.count(count, f'more {what}')}")


@dataclass(frozen=True, eq=False)
class Passage:
    """Lines that are shown whole or not at all. The heavier are chosen first, and one that weighs 0 never is.

    Its `details` compete for room by their own weights, once the passage itself is chosen. The lines of those that
    tell of `effects` make a list, which says how many it leaves out.
    """

    weight: float
    lines: Sequence[str]
    details: Sequence["Passage"] = ()
    effects: int = 0

    def chosen_lines(self, chosen: Collection["Passage"]) -> list[str]:
        shown = [part for part in (self, *self.details) if part in chosen]
        left_out = sum(detail.effects for detail in self.details if detail not in chosen)
        last_listed = next((part for part in reversed(shown) if part.effects), None)
        lines: list[str] = []
        for part in shown:
            lines += part.lines
            if left_out and part is last_listed:
                lines.append(_more(left_out, "Effect"))
        return lines


@dataclass(frozen=True)
class Section:
    """Its heading shows only over a chosen passage. With a `total`, it ends in how many more of `what` there are."""

    heading: Sequence[str]
    passages: Sequence[Passage]
    total: int = 0
    what: str = "moment"

    def last_line(self, shown: int) -> str:
        left_out = self.total - shown
        return _more(left_out, self.what) if left_out > 0 else ""


def heaviest(passages: Sequence[Passage], count: int) -> list[Passage]:
    return sorted(passages, key=lambda passage: -passage.weight)[:count]


def assured(passages: Sequence[Passage], count: int) -> list[Passage]:
    """The same passages, with the heaviest few sure to be chosen."""
    first = heaviest(passages, count)
    return [replace(one, weight=one.weight + weights.CLIMAX) if one in first else one for one in passages]


def _rows(line: str) -> int:
    start = next(start for start in _ROW_WIDTHS if line.startswith(start))
    seen = _NOT_SEEN.sub("", markup.without_codes(line.removeprefix(start)))
    widened = "".join("mm" if unicodedata.east_asian_width(letter) == "W" else letter for letter in seen)
    return len(textwrap.wrap(widened, _ROW_WIDTHS[start])) or 1


def rows(lines: Sequence[str]) -> int:
    """About how many rows these lines wrap to on a phone."""
    return sum(_rows(line) for line in "\n".join(lines).splitlines())


def lines_of(sections: Sequence[Section], chosen: Collection[Passage]) -> list[str]:
    lines: list[str] = []
    for section in sections:
        if shown := [passage for passage in section.passages if passage in chosen]:
            told = [passage.chosen_lines(chosen) for passage in shown]
            lines += text.lines(section.heading, *told, section.last_line(len(shown)))
    return lines


def choose(sections: Sequence[Section], most_rows: int, room: int) -> set[Passage]:
    """The heaviest passages and details that fit in so many rows, and in `room` as `text.size` counts it."""
    candidates = [
        (min(part.weight, passage.weight), part, passage)
        for section in sections
        for passage in section.passages
        for part in (passage, *passage.details)
        if part.weight
    ]
    candidates.sort(key=lambda candidate: -candidate[0])
    chosen: set[Passage] = set()
    # Each try has nearly the same lines as the last, and wrapping them is the slow part.
    rows_in = cache(lambda line: rows([f"{line}\n"]))
    for _, part, passage in candidates[:_MOST_TRIED]:
        if part is passage or passage in chosen:
            lines = lines_of(sections, chosen | {part})
            is_short = sum(map(rows_in, lines)) <= most_rows
            if is_short and text.size(lines) <= room and len(text.pages(lines, room)) == 1:
                chosen.add(part)
    return chosen
