"""Finds when each NPC first and last appeared in the public log, from the log's index."""

from dataclasses import dataclass
from datetime import datetime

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
    """Each NPC that the table may know, with the numbers of their first and last appearances among the filed."""
    # Scalar subqueries read only the two ends of an NPC's run of the index. With a join, PostgreSQL may walk the log.
    appears = select(_is_appearance()).select_from(action).where(_OURS, action.c.number == term.c.number)
    run = select(term.c.number).where(
        term.c.game_id == bindparam("game"),
        term.c.term == terms.of_character("") + character.c.id,
        func.coalesce(appears.correlate(term).scalar_subquery(), False),
    )
    ends = (run.order_by(order).limit(1).correlate(character) for order in (term.c.number, term.c.number.desc()))
    return select(character.c.id, *(end.scalar_subquery() for end in ends)).where(
        character.c.game_id == bindparam("game"), character.c.npc == true(), known_rows(Character)
    )


@once
def _numbered() -> Executable:
    among = action.c.number.in_(bindparam("numbers", expanding=True))
    return select(action.c.number, action.c.at, action.c.session).where(_OURS, among, _is_appearance())


def first_and_last(ledger: Ledger) -> dict[str, tuple[Appearance, Appearance]]:
    """By id, for the NPCs that aren't hidden and have appeared. It is the same for every reader."""
    parameters = {"game": ledger.game_id, "reader": None}
    # The unfiled actions are read first, so that one that is filed meanwhile is still found.
    pending = terms.pending(ledger.connection, ledger.game_id)
    candidates: dict[str, list[int]] = {}
    for npc_id, first, last in ledger.connection.execute(_filed(), parameters):
        key = terms.of_character(npc_id)
        candidates[npc_id] = [number for number, filed in pending.items() if key in filed]
        candidates[npc_id] += [first, last] if first else []
    numbers = sorted({number for found in candidates.values() for number in found})
    rows = ledger.connection.execute(_numbered(), parameters | {"numbers": numbers})
    appearances = {row.number: Appearance(row.number, row.at, row.session) for row in rows}
    found = {}
    for npc_id, named_in in candidates.items():
        if seen := sorted(appearances[number] for number in named_in if number in appearances):
            found[npc_id] = seen[0], seen[-1]
    return found
