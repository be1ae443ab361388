"""The private threads that have been told that the game's log is shared."""

from sqlalchemy import insert, select

from engine.store.ledger import Ledger
from engine.store.tables import warned_thread


def was_warned(ledger: Ledger, thread_id: int) -> bool:
    query = select(warned_thread.c.id).filter_by(game_id=ledger.game_id, id=thread_id)
    return ledger.connection.scalar(query) is not None


def set_warned(ledger: Ledger, thread_id: int) -> None:
    ledger.connection.execute(insert(warned_thread).values(game_id=ledger.game_id, id=thread_id))
