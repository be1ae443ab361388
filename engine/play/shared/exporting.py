"""A whole game as one reader may know it, for an export or a download."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.formats.game import Source
from engine.records.actions import Action
from engine.records.base import Who, field_names, with_parts
from engine.records.secrecy import has_secret_parts
from engine.store import archive
from engine.store.ledger import Ledger

# Gaps in the turns would show where secret actions were.
_BLANKS = {"turn": 0, "user_id": None}


def known_to_reader(ledger: Ledger) -> Source:
    return partial(archive.stream if ledger.reader.gm else _for_a_player, ledger)


def _for_a_player(ledger: Ledger, kind: type[Any]) -> Iterator[Any]:
    """NPCs and conflicts are left out, since they hold secret scores. The log tells how each conflict ended."""
    records = (with_parts(record, Who, _without_hidden_id) for record in archive.stream(ledger, kind))
    if kind is Action:
        return (replace(action, number=number) for number, action in enumerate(records, 1))
    blanks = {name: blank for name, blank in _BLANKS.items() if name in field_names(kind)}
    return (replace(row, **blanks) for row in records if not has_secret_parts(row))


def _without_hidden_id(who: Who) -> Who:
    return replace(who, hidden_id=None) if who.hidden_id else who
