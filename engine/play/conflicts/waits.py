"""Whom an open conflict is waiting for."""

from collections.abc import Iterable

from engine.play.conflicts.view import ConflictView, ParticipantView, choosing, view_all
from engine.play.shared.table import Table
from engine.play.shared.waits import Need, Wait
from engine.records.conflicts import Conflict, ConflictState
from engine.records.subjects import Shown, Subject


def _giving_approaches(view: ConflictView) -> list[ParticipantView]:
    """Someone who is away is left out if a teammate can lead. Otherwise the GM is told to choose for them."""
    could = choosing(view.participants)
    teams_at_hand = {one.side for one in could if one.team and not one.away}
    return [one for one in could if not one.away or not (one.ready or (one.team and one.side in teams_at_hand))]


def awaited(view: ConflictView) -> list[tuple[Need, ParticipantView]]:
    """What an open conflict needs next, and for whom. With nothing listed, it needs the GM to resolve it."""
    needed = [(Need.APPROACH, participant) for participant in _giving_approaches(view)]
    needed += [(Need.GOAL, one) for one in view.participants if one.needs_goal and not one.away]
    if needed:
        return needed
    if view.by_post:
        considering = [participant for participant in view.considering if not participant.away]
        # A GM's own character doesn't keep the GM from being told that the players are ready.
        only_gms = all(participant.seat_id in view.gms for participant in considering)
        return [] if only_gms else [(Need.READY, participant) for participant in considering]
    if view.players_only and not any(participant.away for participant in view.undecided):
        return [(Need.RESOLVE, participant) for participant in view.undecided]
    return []


def in_conflicts(table: Table, conflicts: Iterable[Conflict]) -> list[Wait]:
    """A secret conflict has no waits, since they are shown on the board and sent as notices."""
    public = [conflict for conflict in conflicts if conflict.state is ConflictState.OPEN and not conflict.secret]
    return [wait for view in view_all(table, public) for wait in _waits(view)] if public else []


def _waits(view: ConflictView) -> list[Wait]:
    subject = Subject(Shown.CONFLICT, view.id)
    waits = [
        Wait(
            need=need,
            subject=subject,
            seat_id=own.seat_id,
            who=own.who,
            part=own.id,
            about=tuple(other.who for other in view.participants if other.side != own.side),
        )
        for need, own in awaited(view)
    ]
    everyone = tuple(participant.who for participant in view.participants)
    return waits or [Wait(need=Need.RESOLVE, subject=subject, seat_id=None, who=None, part="", about=everyone)]
