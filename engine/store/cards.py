"""Which messages show which thing, and what has changed since they were drawn."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import (
    Connection,
    Executable,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal,
    or_,
    select,
    text,
    update,
)

from engine.records.conflicts import ConflictState
from engine.records.events import Erased
from engine.records.rows import Plot, PlotState
from engine.records.rows.projects import UNFINISHED, Project
from engine.records.subjects import Posted, Shown, Subject
from engine.store.ledger import Ledger
from engine.store.tables import TABLES, action, card, conflict, game, warning

_OURS = card.c.game_id == bindparam("game")
_THE_MESSAGE = (_OURS, card.c.message_id == bindparam("message"))
_ALL = select(card).where(_OURS)
# Spelled as the partial indexes are, or they wouldn't be used.
_STANDING = _ALL.where(text("(kind <> 'receipt' OR missed)"))
_BY_REF = _ALL.where(card.c.ref.in_(bindparam("ids", expanding=True)))
_BY_WATCH = _ALL.where(text("watch <> ''"), card.c.watch.in_(bindparam("ids", expanding=True)))
_BY_MESSAGE = _ALL.where(card.c.message_id.in_(bindparam("ids", expanding=True)))
_CURSOR = select(game.c.guild_id, game.c.turn, game.c.drawn_turn).where(game.c.game_id == bindparam("game"))
_CHANGES = select(action.c.kind, action.c.undoes, action.c.changes).where(
    action.c.game_id == bindparam("game"), action.c.number > bindparam("after"), action.c.number <= bindparam("until")
)
_GIVEN = [column for column in card.c if column.name not in ("game_id", "turn")]
# By way of the game's row, so that one deleted meanwhile gets nothing. A message that is known keeps its subject.
_ADD = insert(card).from_select(
    ["game_id", "turn", *_GIVEN],
    select(game.c.game_id, game.c.turn, *(bindparam(f"new_{column.name}", type_=column.type) for column in _GIVEN))
    .where(
        game.c.game_id == bindparam("game"), ~exists().where(_OURS, card.c.message_id == bindparam("new_message_id"))
    )
    .with_for_update(read=True, key_share=True),
)


@dataclass
class Changed:
    """The names of the tables that were written, and the ids of the rows and actions that were changed or undone."""

    tables: set[str] = field(default_factory=set)
    ids: set[str] = field(default_factory=set)
    erased: bool = False


def cursor(connection: Connection, game_id: str) -> Any:
    """The game's `guild_id`, `turn` and `drawn_turn`, if it exists."""
    return connection.execute(_CURSOR, {"game": game_id}).first()


def behind(connection: Connection) -> dict[str, int]:
    """The server of each game that has been written to since its cards were drawn."""
    query = select(game.c.game_id, game.c.guild_id).where(game.c.turn > game.c.drawn_turn)
    return {row.game_id: row.guild_id for row in connection.execute(query)}


def changed(ledger: Ledger, after: int, until: int) -> Changed:
    found = Changed()
    for row in ledger.connection.execute(_CHANGES, {"game": ledger.game_id, "after": after, "until": until}):
        found.erased |= row.kind == Erased.__name__
        found.ids.add(row.undoes)
        for table, before, _ in json.loads(row.changes or "[]"):
            found.tables.add(table)
            found.ids.add(before and (before.get("id") or before.get("cutscene_id")))
    found.ids = {key for key in found.ids if isinstance(key, str)}
    return found


def _read(ledger: Ledger, query: Executable, ids: Collection[object] = ()) -> list[Posted]:
    return [
        Posted(row.message_id, row.channel_id, Subject(Shown(row.kind), row.ref, row.watch), row.pinned, row.missed)
        for row in ledger.connection.execute(query, {"game": ledger.game_id, "ids": list(ids)})
    ]


def every(ledger: Ledger) -> list[Posted]:
    return _read(ledger, _ALL)


def standing(ledger: Ledger) -> list[Posted]:
    """All but the receipts, which are many and seldom change; and any receipt that missed a change."""
    return _read(ledger, _STANDING)


def showing(ledger: Ledger, ids: Collection[str]) -> list[Posted]:
    return _read(ledger, _BY_REF, ids) + _read(ledger, _BY_WATCH, ids) if ids else []


def in_messages(ledger: Ledger, message_ids: Collection[int]) -> list[Posted]:
    return _read(ledger, _BY_MESSAGE, message_ids) if message_ids else []


def newest(posted: Sequence[Posted]) -> dict[Subject, Posted]:
    """Of several copies, the last one posted is the live one."""
    return {copy.subject: copy for copy in sorted(posted, key=lambda copy: copy.message_id)}


def count_below(ledger: Ledger, posted: Posted) -> int:
    below = (card.c.channel_id == posted.channel_id, card.c.message_id > posted.message_id)
    return ledger.connection.execute(select(func.count()).where(_OURS, *below), {"game": ledger.game_id}).scalar_one()


def add(connection: Connection, posted: Sequence[tuple[str, Posted]]) -> None:
    rows = [
        {"game": game_id, "new_message_id": new.message_id, "new_channel_id": new.channel_id, "new_pinned": new.pinned}
        | {
            "new_kind": new.subject.kind.value,
            "new_ref": new.subject.ref,
            "new_watch": new.subject.watch,
            "new_missed": False,
        }
        for game_id, new in posted
    ]
    connection.execute(_ADD, rows)


def change(connection: Connection, game_id: str, posted: Posted) -> None:
    values = update(card).where(*_THE_MESSAGE).values(pinned=posted.pinned, missed=posted.missed)
    connection.execute(values, {"game": game_id, "message": posted.message_id})


def mark_missed(ledger: Ledger, kind: Shown) -> None:
    """Have these cards drawn again, after a change that the log doesn't show."""
    ledger.connection.execute(
        update(card).where(_OURS, card.c.kind == kind).values(missed=True), {"game": ledger.game_id}
    )


def remove(connection: Connection, game_id: str, message_id: int) -> None:
    connection.execute(delete(card).where(*_THE_MESSAGE), {"game": game_id, "message": message_id})


def forget_before(connection: Connection, game_id: str, session: int) -> None:
    """What was posted before that session began, unless it still shows something that can change."""
    began = connection.scalar(select(func.min(action.c.number)).filter_by(game_id=game_id, session=session)) or 0
    recent = or_(conflict.c.state == ConflictState.OPEN, conflict.c.turn >= began)
    lasting = exists().where(conflict.c.game_id == game_id, conflict.c.id == card.c.ref, recent)
    project = TABLES[Project]
    unfinished = exists().where(
        project.c.game_id == game_id, project.c.id == card.c.ref, project.c.state.in_(UNFINISHED)
    )
    plot = TABLES[Plot]
    unpriced = exists().where(plot.c.game_id == game_id, plot.c.id == card.c.watch, plot.c.state == PlotState.PROPOSED)
    passing = card.c.kind.not_in([Shown.STATUS, Shown.PLOTS, Shown.SHEET])
    connection.execute(
        delete(card).where(_OURS, card.c.turn < began, passing, ~lasting, ~unfinished, ~unpriced), {"game": game_id}
    )


def set_drawn(connection: Connection, turns: Mapping[str, int]) -> None:
    statement = update(game).where(game.c.game_id == bindparam("game")).values(drawn_turn=bindparam("drawn"))
    # In one order, so that two processes can't wait for each other's rows.
    connection.execute(statement, [{"game": game_id, "drawn": turn} for game_id, turn in sorted(turns.items())])


def set_warned(connection: Connection, game_id: str, key: str) -> bool:
    """False if the game has had this warning already, or is gone."""
    given = exists().where(warning.c.game_id == game_id, warning.c.key == key)
    new = select(game.c.game_id, literal(key)).where(game.c.game_id == game_id, ~given)
    return (
        connection.execute(insert(warning).from_select(["game_id", "key"], new).returning(warning.c.key)).first()
        is not None
    )
