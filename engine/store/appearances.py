"""Finds when each NPC last appeared in the public log, from the log's index."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, and_, bindparam, func, select, true

from engine.records.base import once
from engine.records.events import Undo
from engine.records.events.offstage import OFFSTAGE
from engine.records.rows import Character
from engine.records.secrecy import THE_TABLE
from engine.store import terms
from engine.store.ledger import Ledger
from engine.store.secrecy import known_actions, known_rows
from engine.store.tables import action, character, term

_OURS = action.c.game_id == bindparam("game")


@dataclass(frozen=True, order=True)
class Appearance:
    """The action that named an NPC. Its `session` is None if it was between two."""

    number: int
    at: datetime
    session: int | None


class Seen(NamedTuple):
    """An NPC, and the number of the last action that named them."""

    id: str
    name: str
    number: int


def _is_appearance() -> ColumnElement[bool]:
    undoing = action.alias("undoing")
    undoer = select(undoing.c.undoes).where(undoing.c.game_id == action.c.game_id, undoing.c.undoes == action.c.id)
    return and_(
        known_actions(THE_TABLE),
        action.c.undo != Undo.NOTE,
        action.c.kind.not_in([kind.__name__ for kind in OFFSTAGE]),
        undoer.correlate(action).scalar_subquery().is_(None),
    )


@once
def _filed() -> Executable:
    """Each NPC that the table may know, with the number of their last appearance among the filed."""
    # A scalar subquery reads only the end of an NPC's run of the index. With a join, PostgreSQL may walk the log.
    appears = select(_is_appearance()).select_from(action).where(_OURS, action.c.number == term.c.number)
    run = select(term.c.number).where(
        term.c.game_id == bindparam("game"),
        term.c.term == terms.of_character("") + character.c.id,
        func.coalesce(appears.correlate(term).scalar_subquery(), False),
    )
    last = run.order_by(term.c.number.desc()).limit(1).correlate(character).scalar_subquery()
    return select(character.c.id, character.c.name, last).where(
        character.c.game_id == bindparam("game"), character.c.npc == true(), known_rows(Character)
    )


@once
def _numbered() -> Executable:
    among = action.c.number.in_(bindparam("numbers", expanding=True))
    return select(action.c.number, action.c.at, action.c.session).where(_OURS, among, _is_appearance())


def numbered(ledger: Ledger, numbers: Collection[int]) -> dict[int, Appearance]:
    """Those of these actions in which an NPC can have appeared."""
    parameters = {"game": ledger.game_id, "reader": None, "numbers": sorted(numbers)}
    rows = ledger.connection.execute(_numbered(), parameters) if numbers else ()
    return {row.number: Appearance(row.number, row.at, row.session) for row in rows}


def latest(ledger: Ledger) -> list[Seen]:
    """The NPCs that aren't hidden and have appeared, the last seen first. It is the same for every reader."""
    # The unfiled actions are read first, so that one that is filed meanwhile is still found.
    pending = terms.pending(ledger.connection, ledger.game_id)
    unfiled = {key: number for number in sorted(numbered(ledger, pending)) for key in pending[number]}
    found = []
    for npc_id, name, filed in ledger.connection.execute(_filed(), {"game": ledger.game_id, "reader": None}).all():
        if last := max(filed or 0, unfiled.get(terms.of_character(npc_id), 0)):
            found.append(Seen(npc_id, name, last))
    return sorted(found, key=lambda seen: (-seen.number, seen.name))
