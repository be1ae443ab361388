"""Who has been told of what, and in which message. No words are kept: a notice is drawn afresh from the game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select

from engine.records.base import field_names
from engine.store.ledger import Ledger
from engine.store.tables import notice


@dataclass(frozen=True)
class Standing:
    """One person's part in a notice: either they are awaited, or they were told of an action."""

    key: str
    seat_id: str
    # The conflict, offer, cutscene or other thing that it is about.
    ref: str
    # The action that the message is about. A reminder has none.
    action_id: str
    since: datetime
    is_wait: bool
    to_remind: bool = False
    # No message is sent to someone whose own action made the wait, who is away, or whose game has pings off.
    channel_id: int | None = None
    message_id: int | None = None
    # The last nudge that this notice answers.
    nudged_at: datetime | None = None


_OURS = notice.c.game_id == bindparam("game")
_READ = select(*(notice.c[name] for name in field_names(Standing))).where(_OURS)
_REMOVE = delete(notice).where(_OURS, notice.c.key == bindparam("which"))


def standing(ledger: Ledger) -> dict[str, Standing]:
    rows = ledger.connection.execute(_READ, {"game": ledger.game_id}).mappings()
    return {row["key"]: Standing(**row) for row in rows}


def remove(connection: Connection, game_id: str, keys: Collection[str]) -> None:
    if keys:
        connection.execute(_REMOVE, [{"game": game_id, "which": key} for key in keys])


def put(connection: Connection, game_id: str, rows: Sequence[Standing]) -> None:
    if rows:
        remove(connection, game_id, [row.key for row in rows])
        connection.execute(insert(notice), [vars(row) | {"game_id": game_id} for row in rows])
