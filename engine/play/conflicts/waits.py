"""Whom an open conflict is waiting for."""

from engine.play.conflicts.view import choosing, participants_of, view_of
from engine.play.shared.table import Table
from engine.play.shared.waits import Need, Wait
from engine.records.conflicts import Conflict, ConflictState
from engine.records.subjects import Shown, Subject


def in_conflict(table: Table, conflict: Conflict) -> list[Wait]:
    if conflict.state is not ConflictState.OPEN:
        return []
    subject, everyone = Subject(Shown.CONFLICT, conflict.id), participants_of(table, conflict).values()
    need, awaited = Need.APPROACH, choosing(everyone)
    if not awaited:
        need = Need.RESOLVE
        if not all(participant.seat_id for participant in everyone):
            return [Wait(need, subject, None, None, "", tuple(participant.who for participant in everyone))]
        awaited = view_of(table, conflict).undecided
    return [
        Wait(
            need,
            subject,
            own.seat_id,
            own.who,
            own.id,
            tuple(other.who for other in everyone if other.side != own.side),
        )
        for own in awaited
    ]
