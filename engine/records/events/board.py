"""Players going away and coming back."""

from engine.records.base import Id, Who
from engine.records.events.base import Event


class AwayChanged(Event):
    """`who` is the character that this seat plays, if it has one."""

    seat_id: Id
    who: Who | None
    away: bool
