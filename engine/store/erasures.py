"""Erasures that are asked for and not yet finished, and the queries that carry one out a batch at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Text, case, delete, exists, insert, or_, select, type_coerce, update

from engine.records.actions import Action
from engine.records.base import Row
from engine.records.events import Undo
from engine.store import amendments, archive, scrubbing
from engine.store.columns import Json
from engine.store.ledger import Ledger
from engine.store.tables import TABLES, action, character, erasure, game, seat

BATCH = 100
# A kind of row, and what `Ledger.find` needs to load some.
Batch = tuple[type[Row], dict[str, Any]]


@dataclass(frozen=True)
class Erasure:
    """One person's erasure from one game.

    `user_id` is None once their seat has been blanked. `arriving` is true while the game is still being imported.
    """

    game_id: str
    seat_id: str
    user_id: int | None
    arriving: bool


def ask(connection: Connection, user_id: int) -> None:
    """Note that this user is to be erased from every game in which they have a seat."""
    asked = exists().where(erasure.c.game_id == seat.c.game_id, erasure.c.seat_id == seat.c.id)
    seats = select(seat.c.game_id, seat.c.id).where(seat.c.user_id == user_id, ~asked)
    connection.execute(insert(erasure).from_select(["game_id", "seat_id"], seats))


def unfinished(connection: Connection) -> list[Erasure]:
    arriving = game.c.arriving_since.is_not(None).label("arriving")
    query = select(erasure, seat.c.user_id, arriving).where(
        game.c.game_id == erasure.c.game_id, seat.c.game_id == erasure.c.game_id, seat.c.id == erasure.c.seat_id
    )
    return [Erasure(**row) for row in connection.execute(query).mappings()]


def under_way(ledger: Ledger) -> bool:
    return ledger.connection.scalar(select(erasure.c.seat_id).filter_by(game_id=ledger.game_id).limit(1)) is not None


def end(ledger: Ledger, seat_id: str) -> bool:
    """Note that the erasure is finished. Returns False if it had been finished already."""
    scrubbing.request_rewrite(ledger.connection)
    return ledger.connection.execute(delete(erasure).filter_by(game_id=ledger.game_id, seat_id=seat_id)).rowcount > 0


def suspects(connection: Connection, game_id: str, seat_id: str) -> list[Batch]:
    """The rows that may hold this seat's words, in batches: its characters, and any row whose JSON has its id."""
    batches: list[Batch] = []
    for kind, table in TABLES.items():
        tests = [type_coerce(column, Text).contains(seat_id) for column in table.c if isinstance(column.type, Json)]
        if table is character:
            tests.append(character.c.seat_id == seat_id)
        if tests and "game_id" in table.c:
            key = [table.c[name] for name in ("game_id", *kind.KEY)]
            query = select(*key).where(table.c.game_id == game_id, or_(*tests)).order_by(*key)
            for rows in connection.execute(query).mappings().partitions(BATCH):
                batches.append((kind, {name: list({row[name] for row in rows}) for name in kind.KEY}))
    return batches


def seal(ledger: Ledger, after: int | None, blank: Callable[[Action], Action]) -> int | None:
    """Blank the next batch of actions, and return the last one's number, or None at the log's end.

    The rows that each action changed are dropped from it too, since they may quote the old words. So it can no longer
    be undone.
    """
    actions = archive.next_actions(ledger.with_secrets, after)
    if not actions:
        return None
    ours = action.c.game_id == ledger.game_id
    amendments.rewrite(ledger, [(old, new) for old in actions if (new := blank(old)) is not old])
    ledger.connection.execute(
        update(action)
        .where(ours, action.c.number.between(actions[0].number, actions[-1].number))
        .values(changes=None, marks=None, undo=case((action.c.undo == Undo.POSSIBLE, Undo.NEVER), else_=action.c.undo))
    )
    return actions[-1].number
