"""Earlier releases kept a conflict's goals only in its row. This copies them into the log, where searches find them."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, and_, or_, select, update

from engine.records.base import Words, adapter
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import EVENTS, ConflictResolved, ConflictStep, Event
from engine.store import terms
from engine.store.database import Database
from engine.store.tables import action, conflict

_BATCH = 50
# A conflict's Effects may be described after others were resolved, but hardly after more than this many.
_LOOK_BACK = 50
_ONLY_IN_NEW_LOGS = or_(
    action.c.typed != (),
    and_(action.c.kind == ConflictResolved.__name__, action.c.event.contains('"conflict_id":"')),
    and_(action.c.kind == ConflictStep.__name__, action.c.event.contains('"words":{')),
)


def _has_old_log(connection: Connection, game_id: str) -> bool:
    newer = select(action.c.number).where(action.c.game_id == game_id, _ONLY_IN_NEW_LOGS).limit(1)
    return connection.execute(newer).first() is None


def _event(entry: Row[*tuple[Any, ...]]) -> Event:
    return adapter(EVENTS[entry.kind]).validate_json(entry.event)


def _tells_of(event: Event, row: Conflict) -> bool:
    """An old event has no conflict's id, so it is known by its narration and the sizes of its sides."""
    if not isinstance(event, ConflictResolved) or event.conflict_id:
        return False
    same_sides = [len(side) for side in event.sides] == [len(row.side(side)) for side in row.sides]
    return same_sides and event.narration == row.narration


def _copy(connection: Connection, game_id: str, row: Conflict) -> None:
    """A resolved conflict's goals go into its result. Any other's go under the action that opened or cancelled it."""
    entries = select(action.c.number, action.c.kind, action.c.event).where(action.c.game_id == game_id)
    goals: tuple[Words, ...] = ()
    if row.state is ConflictState.RESOLVED:
        results = entries.where(action.c.kind == ConflictResolved.__name__, action.c.number <= row.turn)
        latest = connection.execute(results.order_by(action.c.number.desc()).limit(_LOOK_BACK)).all()
        entry = next((entry for entry in latest if _tells_of(_event(entry), row)), None)
    else:
        goals = tuple(participant.goal for participant in row.participants if participant.goal)
        entry = connection.execute(entries.where(action.c.number == row.turn)).first() if goals else None
    if entry is None:
        return
    old = _event(entry)
    new = old.with_story_of(row) if isinstance(old, ConflictResolved) else old
    rewriting = update(action).where(action.c.game_id == game_id, action.c.number == entry.number)
    connection.execute(rewriting.values(event=adapter(type(new)).dump_json(new).decode(), typed=goals))
    terms.remove(connection, game_id, [(entry.number, old)])
    terms.add(connection, game_id, [(entry.number, (new, goals))])


def _copy_batch(connection: Connection, game_id: str, after: int) -> int | None:
    """Returns the turn of the last conflict that it did, or None if there are no more."""
    columns = (conflict.c.id, conflict.c.turn, conflict.c.opened_by, conflict.c.participants, conflict.c.state)
    query = select(*columns, conflict.c.narration).where(conflict.c.game_id == game_id, conflict.c.turn > after)
    rows = [Conflict(**row) for row in connection.execute(query.order_by(conflict.c.turn).limit(_BATCH)).mappings()]
    for row in rows:
        _copy(connection, game_id, row)
    return rows[-1].turn if rows else None


def copy_in_every_game(connection: Connection) -> None:
    """For a database that is being upgraded."""
    for game_id in connection.scalars(select(conflict.c.game_id).distinct()).all():
        after: int | None = -1
        while after is not None:
            after = _copy_batch(connection, game_id, after)


async def copy_in_imported_game(database: Database, game_id: str) -> None:
    """It takes many short transactions, so that other games are answered in between."""
    after = -1 if await database.read(partial(_has_old_log, game_id=game_id)) else None
    while after is not None:
        after = await database.write(partial(_copy_batch, game_id=game_id, after=after))
