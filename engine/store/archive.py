"""A whole game, out of the database."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from sqlalchemy import bindparam, func, select

from engine.records.actions import Action, Archive
from engine.records.base import Row
from engine.records.kinds import ROW_KINDS
from engine.store import log, statements
from engine.store.ledger import Ledger
from engine.store.secrecy import known_rows
from engine.store.tables import TABLES, action

# Records are fetched so many at a time, and other games are answered in between.
_FETCH = 100
_FETCH_LENGTH = 2**18
_SIZES = (
    select(func.length(action.c.event) + func.length(action.c.moves) + func.coalesce(func.length(action.c.changes), 0))
    .where(action.c.game_id == bindparam("game"), action.c.number > bindparam("after"))
    .order_by(action.c.number)
    .limit(_FETCH)
)


def read(ledger: Ledger) -> Archive:
    ledger = ledger.with_secrets
    return Archive(tuple(row for kind in ROW_KINDS for row in stream(ledger, kind)), tuple(stream(ledger, Action)))


def stream(ledger: Ledger, kind: type[Any]) -> Iterator[Any]:
    """The rows of one kind, or the actions, that the ledger's reader may know, without holding them all."""
    return _actions(ledger) if kind is Action else _rows(ledger, kind)


def _rows(ledger: Ledger, kind: type[Row]) -> Iterator[Row]:
    table = TABLES[kind]
    order = [table.c[name] for name in ("turn", "name_key", *kind.KEY) if name in table.c]
    query = (
        select(*statements.columns(kind))
        .where(table.c.game_id == ledger.game_id, known_rows(kind, gm=ledger.reader.gm))
        .order_by(*order)
    )
    with ledger.connection.execute(query, execution_options={"yield_per": _FETCH}) as found:
        yield from (kind(**columns) for columns in found.mappings())


def _actions(ledger: Ledger) -> Iterator[Action]:
    edge = None
    while actions := next_actions(ledger, edge):
        yield from actions
        edge = actions[-1].number


def next_actions(ledger: Ledger, after: int | None) -> list[Action]:
    """A batch that is quick to deal with: fewer where they are big, as the import of a whole cast is."""
    sizes = ledger.connection.scalars(_SIZES, {"game": ledger.game_id, "after": after or 0})
    fitting = sum(total <= _FETCH_LENGTH for total in accumulate(sizes))
    return [logged.action for logged in log.page(ledger, max(1, fitting), newer=True, edge=after)]
