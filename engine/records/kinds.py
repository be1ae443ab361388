"""Every kind of row and event. Importing this finds them all, so a new kind is listed nowhere."""

from importlib import import_module
from pkgutil import walk_packages

import engine.records
from engine.records.base import ROWS, Row
from engine.records.events import EVENTS

__all__ = ["EVENTS", "ROW_KINDS", "STORED_KINDS", "foreign_keys"]

for _module in walk_packages(engine.records.__path__, "engine.records."):
    import_module(_module.name)


def foreign_keys(kind: type[Row]) -> dict[str, type[Row]]:
    """The references that the database enforces, by field."""
    return {
        name: ROWS[target] for name, target in kind.REFERENCES.items() if target and name not in kind.STORED.unenforced
    }


def _depth(kind: type[Row]) -> int:
    """How many tables stand between this kind's and the game's own."""
    if not kind.KEY:
        return 0
    return 1 + max(map(_depth, foreign_keys(kind).values()), default=0)


# A kind comes after those that it refers to, which is the order in which to insert them.
STORED_KINDS = tuple(sorted(ROWS.values(), key=lambda kind: (_depth(kind), kind.__name__)))
# What a game consists of, wherever it is hosted.
ROW_KINDS = tuple(kind for kind in STORED_KINDS if kind.STORED.exported)
