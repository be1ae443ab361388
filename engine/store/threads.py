"""What is known of a game's private threads: who plays in them, and which were told that the log is shared."""

from sqlalchemy import bindparam, insert, null, select, union_all

from engine.store.ledger import Ledger
from engine.store.tables import thread_member, warned_thread

_MEMBERS = union_all(
    select(thread_member.c.thread_id, thread_member.c.seat_id).filter_by(game_id=bindparam("game")),
    select(warned_thread.c.id, null()).filter_by(game_id=bindparam("game")),
)


def was_warned(ledger: Ledger, thread_id: int) -> bool:
    query = select(warned_thread.c.id).filter_by(game_id=ledger.game_id, id=thread_id)
    return ledger.connection.scalar(query) is not None


def set_warned(ledger: Ledger, thread_id: int) -> None:
    ledger.connection.execute(insert(warned_thread).values(game_id=ledger.game_id, id=thread_id))


def note_member(ledger: Ledger, thread_id: int, seat_id: str) -> None:
    member = {"game_id": ledger.game_id, "thread_id": thread_id, "seat_id": seat_id}
    if ledger.connection.scalar(select(thread_member.c.seat_id).filter_by(**member)) is None:
        ledger.connection.execute(insert(thread_member).values(member))


def members(ledger: Ledger) -> dict[int, set[str]]:
    """The seats that are known to be in each private thread. Threads from before these were kept have none."""
    found: dict[int, set[str]] = {}
    for thread_id, seat_id in ledger.connection.execute(_MEMBERS, {"game": ledger.game_id}):
        found.setdefault(thread_id, set()).update(filter(None, [seat_id]))
    return found
