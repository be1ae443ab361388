"""A whole game with the GM's secrets taken out."""

from dataclasses import replace

from engine.records.actions import Archive
from engine.records.base import Row, field_names
from engine.records.conflicts import Conflict
from engine.records.rows import Character, Reserve


def for_players(archive: Archive) -> Archive:
    """No NPCs, and no conflicts, which hold their scores: the log tells how each ended."""
    npcs = {row.id: row for row in archive.rows if isinstance(row, Character) and row.npc}
    rows: list[Row] = []
    for row in archive.rows:
        owner = npcs.get(getattr(row, "character_id", None) or "")
        if isinstance(row, Conflict) or (isinstance(row, Character) and row.npc):
            continue
        if owner and (owner.hidden or isinstance(row, Reserve)):
            continue
        rows.append(_plain(row))
    # Gaps in the numbering would show where secret actions were.
    public = [entry for entry in archive.actions if not entry.secret]
    return Archive(tuple(rows), tuple(replace(entry, number=number) for number, entry in enumerate(public, 1)))


def _plain(row: Row) -> Row:
    blanks = {"turn": 0, "user_id": None}
    return replace(row, **{name: blanks[name] for name in field_names(type(row)) if name in blanks})  # type: ignore[type-var]
