"""A whole game with the secrets taken out that its reader may not see."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine.formats.game import Source
from engine.records.actions import Action
from engine.records.base import Row, field_names
from engine.records.conflicts import Conflict
from engine.records.rows import Character, Reserve

# Gaps in the turns would show where secret actions were.
_BLANKS = {"turn": 0, "user_id": None}


def for_gm(whole: Source, seat_id: str) -> Source:
    """All but other people's private notes."""

    def known(kind: type[Any]) -> Iterator[Any]:
        return (record for record in whole(kind) if kind is not Action or record.is_known_to(seat_id, gm=True))

    return known


def for_players(whole: Source, seat_id: str | None = None) -> Source:
    """No NPCs, and no conflicts, which hold their scores: the log tells how each ended. A seat keeps its own notes."""
    hidden = {character.id: character.hidden for character in whole(Character) if character.npc}

    def is_known(row: Row) -> bool:
        if any(getattr(row, flag, False) for flag in ("npc", "hidden", "secret")):
            return False
        npc = getattr(row, "character_id", None)
        return not (npc in hidden and (hidden[npc] or isinstance(row, Reserve)))

    def known(kind: type[Any]) -> Iterator[Any]:
        if kind is Action:
            public = (action for action in whole(Action) if action.is_known_to(seat_id, gm=False))
            yield from (replace(action, number=number) for number, action in enumerate(public, 1))
        elif kind is not Conflict:
            blanks = {name: blank for name, blank in _BLANKS.items() if name in field_names(kind)}
            yield from (replace(row, **blanks) for row in whole(kind) if is_known(row))

    return known
