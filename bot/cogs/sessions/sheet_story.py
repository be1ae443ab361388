"""A changed sheet in a recap, with what matters to the story first."""

from collections.abc import Sequence

from bot.ui import esc
from engine.records.base import Words
from engine.records.events import SheetEdited

_NAME_LABEL, _MOST = "Name: ", 80


def _traits(lines: Sequence[Words]) -> list[str]:
    """Themes, and then what has a score. The sheet's other lines, such as its portrait, have a label and a colon."""
    traits = [line.text for line in lines if ":" not in line.text]
    return [esc(trait, _MOST) for trait in sorted(traits, key=lambda trait: trait[-1:].isdecimal())]


def sheet_changes(event: SheetEdited) -> list[str]:
    old_names = [line.text.removeprefix(_NAME_LABEL) for line in event.removed if line.text.startswith(_NAME_LABEL)]
    return [
        *(f"renamed from {esc(name, _MOST)}" for name in old_names),
        *(f"gains {trait}" for trait in _traits(event.added)),
        *(f"loses {trait}" for trait in _traits(event.removed)),
        *(f"{esc(score.name, _MOST)} {score.change.before} → {score.change.after}" for score in event.rescored),
    ]
