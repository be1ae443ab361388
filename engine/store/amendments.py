"""Changing what earlier actions in the log say, as a reveal, an erasure or an edit to a note does."""

import json
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import bindparam, update

from engine.records.actions import Action
from engine.records.base import adapter
from engine.records.events import Undo
from engine.store import log, terms
from engine.store.ledger import Ledger
from engine.store.tables import action

# An action as it is stored, and as it should be.
Amendment = tuple[Action, Action]
_THE_ACTION = (action.c.game_id == bindparam("game"), action.c.number == bindparam("which"))
_REWRITE = update(action).where(*_THE_ACTION)


def rewrite(ledger: Ledger, pairs: Sequence[Amendment]) -> None:
    """Store each action's new words in place of its old ones, in the log and in its index."""
    if not pairs:
        return
    connection, game_id = ledger.connection, ledger.game_id
    rows = [
        {"game": game_id, "which": new.number, "event": _event(new), "typed": new.typed, "undo": new.undo}
        for _, new in pairs
    ]
    connection.execute(_REWRITE, rows)
    terms.remove(connection, game_id, [terms.filing(old) for old, _ in pairs])
    terms.add(connection, game_id, [terms.filing(new) for _, new in pairs])


def amend(ledger: Ledger, by: Action, pairs: Sequence[Amendment]) -> None:
    """Rewrite these actions as part of the action `by`, which is logged already.

    Their old words are stored among that action's changes. Nobody is shown those, but an undo restores them, and live
    receipts are redrawn because of them.
    """
    if not pairs:
        return
    rewrite(ledger, pairs)
    befores = [[action.name, {"id": old.id, "undo": old.undo, "event": _event(old)}, None] for old, _ in pairs]
    changes = json.dumps([*log.stored_changes(ledger, by), *befores], ensure_ascii=False)
    ledger.connection.execute(_REWRITE, {"game": ledger.game_id, "which": by.number, "changes": changes})


def to_take_back(ledger: Ledger, entry: Action) -> list[Amendment]:
    """The amendments that would undo those that `entry` made."""
    pairs = []
    for table_name, before, _ in log.stored_changes(ledger, entry):
        if table_name == action.name and (found := log.get(ledger.with_secrets, before["id"])):
            event = adapter(type(found.action.event)).validate_json(before["event"])
            pairs.append((found.action, replace(found.action, event=event, undo=Undo(before["undo"]))))
    return pairs


def _event(entry: Action) -> str:
    return adapter(type(entry.event)).dump_json(entry.event).decode()
