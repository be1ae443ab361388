"""A whole game, out of the database and into it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, insert, select

from engine.records.actions import ROW_KINDS, Action, Archive
from engine.records.base import Row
from engine.store import log, statements
from engine.store.ledger import Ledger
from engine.store.tables import TABLES, action


def read(ledger: Ledger) -> Archive:
    rows: list[Row] = []
    for kind in ROW_KINDS:
        table = TABLES[kind]
        order = [table.c[name] for name in ("turn", "name_key", *kind.KEY) if name in table.c]
        query = select(*statements.columns(kind)).where(table.c.game_id == ledger.game_id).order_by(*order)
        # Streamed, so that other games are answered between one batch and the next.
        found = ledger.connection.execute(query, execution_options={"yield_per": 500})
        rows += [kind(**columns) for columns in found.mappings()]
    return Archive(tuple(rows), tuple(logged.action for logged in log.whole(ledger, secrets=True)))


def write(connection: Connection, game_id: str, records: Sequence[Row | Action]) -> None:
    for kind, same in groupby(records, type):
        statement = statements.inserting(kind) if issubclass(kind, Row) else insert(action)
        values: Any = statements.values if issubclass(kind, Row) else log.values
        connection.execute(statement, [values(record, game_id) for record in same])
