"""What each game is still owed: receipts that may not have arrived, notices, and reminders."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, select, text, union, update

from engine.records.rows import Pace
from engine.store.ledger import Ledger
from engine.store.tables import action, conflict, game, notice

_UNSENT, _UNTOLD = action.c.unsent_in.is_not(None), action.c.untold_since.is_not(None)
_OURS = action.c.game_id == bindparam("game")
_COLUMNS = (action.c.id, action.c.number, action.c.interaction_id, action.c.channel_id, action.c.unsent_in)
# Each of these reads a partial index. Joined by OR, they would read the game's whole log.
_READ_UNSENT = select(*_COLUMNS, action.c.game_id).where(_UNSENT)
_READ_UNTOLD = select(*_COLUMNS).where(_OURS, _UNTOLD).order_by(action.c.number).limit(bindparam("most"))
# A nudge is no action, so it is owed for as long as a notice of its conflict doesn't answer it.
_UNANSWERED_NUDGE = select(conflict.c.id).where(
    conflict.c.game_id == notice.c.game_id,
    conflict.c.id == notice.c.ref,
    conflict.c.nudged_at.is_not(None),
    conflict.c.nudged_at.is_distinct_from(notice.c.nudged_at),
)
_NUDGED = select(notice.c.game_id).where(notice.c.is_wait, _UNANSWERED_NUDGE.exists())
# Not IN: the drivers would keep a prepared statement for each length of list, some 10 MB in all.
_MARK_SENT = update(action).where(action.c.interaction_id == bindparam("sent")).values(unsent_in=None)
_MARK_TOLD = update(action).where(_OURS, action.c.number == bindparam("told")).values(untold_since=None)


@dataclass(frozen=True)
class Pending:
    """An action, and the interaction and channel that asked for it."""

    action_id: str
    number: int
    interaction_id: int | None
    channel_id: int | None


def games_owed(connection: Connection, waiting_since: datetime) -> dict[str, int]:
    """The server of each game that is owed something. By post, that includes a reminder of a wait as old as this."""
    by_post = select(game.c.game_id).where(game.c.game_id == notice.c.game_id, game.c.pace == Pace.BY_POST).exists()
    due = select(notice.c.game_id).where(text("to_remind"), notice.c.since <= waiting_since, by_post)
    owed = union(select(action.c.game_id).where(_UNSENT), select(action.c.game_id).where(_UNTOLD), _NUDGED, due)
    query = select(game.c.game_id, game.c.guild_id).where(game.c.game_id.in_(owed))
    return {row.game_id: row.guild_id for row in connection.execute(query)}


def unsent(ledger: Ledger) -> list[Pending]:
    """The public actions whose receipts aren't known to have arrived, oldest first."""
    rows = (row for row in ledger.connection.execute(_READ_UNSENT) if row.game_id == ledger.game_id)
    found = (Pending(row.id, row.number, row.interaction_id, row.unsent_in) for row in rows)
    return sorted(found, key=lambda pending: pending.number)


def untold(ledger: Ledger, most: int) -> list[Pending]:
    """The oldest actions whose notices are still to be sent."""
    rows = ledger.connection.execute(_READ_UNTOLD, {"game": ledger.game_id, "most": most})
    return [Pending(row.id, row.number, row.interaction_id, row.channel_id) for row in rows]


def mark_sent(connection: Connection, interaction_ids: Collection[int]) -> None:
    connection.execute(_MARK_SENT, [{"sent": sent} for sent in interaction_ids])


def mark_told(connection: Connection, game_id: str, numbers: Collection[int]) -> None:
    if numbers:
        connection.execute(_MARK_TOLD, [{"game": game_id, "told": number} for number in numbers])
