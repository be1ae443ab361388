"""Putting a revealed NPC's name wherever the game's history calls them "Someone".

A reveal is final, so the name is written in for good. It is then searched, exported and erased like any other.
"""

from collections.abc import Mapping
from typing import TypeVar

from engine.records.actions import Action
from engine.records.base import Who, with_parts
from engine.records.rows import Character
from engine.store import amendments, erasures, log
from engine.store.ledger import Ledger

T = TypeVar("T")


def name_the_revealed(ledger: Ledger, reveal: Action) -> None:
    """Name each NPC that the action `reveal` has just stopped hiding. Most actions reveal nobody."""
    revealed = {
        change.after.id: change.after.who
        for change in ledger.changes
        if isinstance(change.before, Character)
        and isinstance(change.after, Character)
        and change.before.hidden
        and not change.after.hidden
    }
    if not revealed:
        return
    ledger = ledger.with_secrets
    # The search for a seat's id in rows' JSON serves for this field's name too.
    for kind, keys in erasures.suspects(ledger.connection, ledger.game_id, '"hidden_id"'):
        for row in ledger.find(kind, **keys):
            if (named := _named(row, revealed)) is not row:
                ledger.update(named, logged=False)
    actions = {entry.action.id: entry.action for npc_id in revealed for entry in log.whole(ledger, character_id=npc_id)}
    pairs = [(old, new) for old in actions.values() if (new := _named(old, revealed)) is not old]
    amendments.amend(ledger, reveal, pairs)


def _named(record: T, revealed: Mapping[str, Who]) -> T:
    return with_parts(record, Who, lambda who: revealed.get(who.hidden_id or "", who))
