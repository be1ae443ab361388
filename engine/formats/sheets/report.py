"""What a reader has to say about a file: its mistakes, and what it left out."""

from collections.abc import Sequence

from engine.formats.quoting import QUOTED_LENGTH
from engine.rules.names import nearest
from engine.rules.refusals import BadInput

MOST_REPORTED = 50


class SheetMistakes(BadInput):
    """Everything that is wrong with a file, as plain sentences that may quote it."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__("\n".join("{}" for _ in mistakes), *mistakes)
        self.mistakes = mistakes


class Report:
    def __init__(self) -> None:
        self.mistakes: list[tuple[int, str]] = []
        self.skipped: list[tuple[int, str]] = []

    def mistake(self, line: int, text: str) -> None:
        self.mistakes.append((line, text))

    def skip(self, line: int, text: str) -> None:
        self.skipped.append((line, text))

    def suggestion(self, typed: str, names: Sequence[str], otherwise: str) -> str:
        # Comparing is slow, and mistakes past the cap are only counted.
        near = nearest(typed[:QUOTED_LENGTH], names) if len(self.mistakes) < MOST_REPORTED else []
        return f"Did you mean {near[0]}?" if near else otherwise


def sentences(found: list[tuple[int, str]]) -> tuple[str, ...]:
    """In the file's order, and not too many to read."""
    ordered = sorted(dict.fromkeys(found), key=lambda pair: pair[0])
    shown = [f"Line {line}: {text}" for line, text in ordered[:MOST_REPORTED]]
    if more := len(ordered) - len(shown):
        shown.append(f"…and {more:,} more.")
    return tuple(shown)
