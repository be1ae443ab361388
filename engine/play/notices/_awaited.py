"""Who should have a standing notice because the game is waiting for something."""

from dataclasses import dataclass
from datetime import datetime

from engine.play.board.waits import count_ahead, in_game
from engine.play.shared.table import Table
from engine.play.shared.waits import Need, Wait
from engine.records.conflicts import Conflict, ConflictState
from engine.records.rows import Seat


@dataclass(frozen=True)
class Request:
    """What one person is asked for in one thing. They have several `waits` if they play several of those in it."""

    seat: Seat
    waits: tuple[Wait, ...]
    # The awaited player, where they are away and `seat` is a GM who is told so.
    absent: Seat | None
    nudged_at: datetime | None


def need_of(key: str) -> Need:
    """What the request with this key asked for, even if it has ended."""
    return Need[key.partition("/")[0]]


def requests(table: Table) -> dict[str, Request]:
    """By a key that stays the same for as long as the same person is asked for the same thing."""
    count_ahead(table)
    conflicts = table.ledger.find(Conflict, state=ConflictState.OPEN)
    nudges = {conflict.id: conflict.nudged_at for conflict in conflicts}
    gms = table.gms
    found: dict[str, Request] = {}
    for wait in in_game(table, conflicts):
        player = table.need(Seat, wait.seat_id) if wait.seat_id else None
        absent = player if player and player.absent else None
        for seat in [player] if player and not absent else gms:
            key = "/".join((wait.need.name, wait.subject.ref, seat.id, absent.id if absent else ""))
            earlier = found[key].waits if key in found else ()
            found[key] = Request(seat, (*earlier, wait), absent, nudges.get(wait.subject.ref))
    return found
