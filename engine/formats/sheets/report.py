"""What a reader has to say about a file: its mistakes, and what it left out."""

from collections.abc import Iterable, Sequence

from engine.formats.quoting import QUOTED_LENGTH, quote
from engine.rules.names import nearest
from engine.rules.refusals import BadInput

MOST_REPORTED = 50


class SheetMistakes(BadInput):
    """Everything that is wrong with a file, as plain sentences that may quote it."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__("\n".join("{}" for _ in mistakes), *mistakes)
        self.mistakes = mistakes


class Report:
    """The mistakes and remarks about a text or one tab, each with its line. `tab` is empty if there is no other."""

    def __init__(self, tab: str = "") -> None:
        self.tab = tab
        self.mistakes: list[tuple[int, str]] = []
        self.skipped: list[tuple[int, str]] = []

    def mistake(self, line: int, text: str) -> None:
        self.mistakes.append((line, text))

    def skip(self, line: int, text: str) -> None:
        self.skipped.append((line, text))

    def suggestion(self, typed: str, names: Sequence[str], otherwise: str) -> str:
        """A question that offers the nearest of `names`, or else `otherwise`."""
        # Comparing is slow, and mistakes past the cap are only counted.
        near = nearest(typed[:QUOTED_LENGTH], names) if len(self.mistakes) < MOST_REPORTED else []
        return f"Did you mean {near[0]}?" if near else otherwise


def sentences(found: Iterable[tuple[str, list[tuple[int, str]]]]) -> tuple[str, ...]:
    """Each tab's mistakes or remarks, with their places. They are in the file's order, and not too many to read."""
    ordered = [
        (tab, line, text) for tab, said in found for line, text in sorted(dict.fromkeys(said), key=lambda pair: pair[0])
    ]
    shown = [
        f"Tab {quote(tab)}, line {line}: {text}" if tab else f"Line {line}: {text}"
        for tab, line, text in ordered[:MOST_REPORTED]
    ]
    if more := len(ordered) - len(shown):
        shown.append(f"…and {more:,} more.")
    return tuple(shown)
