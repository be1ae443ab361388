"""Where to tell someone: where their scene is, but never in a private thread that they may not be in."""

from engine.play.shared.table import Table
from engine.records.rows import Channel, Seat
from engine.store import threads


class Places:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._members = threads.members(table.ledger)
        self._linked = sorted(channel.id for channel in table.ledger.find(Channel))

    def is_open_to(self, channel_id: int, seat: Seat) -> bool:
        """A mention in a private thread adds its person to the thread."""
        return channel_id not in self._members or seat.id in self._members[channel_id]

    def to_tell(self, seat: Seat, *nearby: int | None) -> int | None:
        """`nearby` are where the thing happened, for someone whose scene has no channel of its own."""
        where = self._table.scenes
        scenes_own = where.of(seat.id).channel_id if where and where.split and not seat.gm else None
        return self._first_open([scenes_own, *nearby], [seat])

    def to_tell_all(self, seats: list[Seat], *nearby: int | None) -> int | None:
        """One channel for all of these people, the game's own if they don't share another."""
        own = {self.to_tell(seat, *nearby) for seat in seats}
        return self._first_open(list(own) if len(own) == 1 else [], seats)

    def _first_open(self, preferred: list[int | None], seats: list[Seat]) -> int | None:
        channels = filter(None, [*preferred, *self._linked])
        return next((one for one in channels if all(self.is_open_to(one, seat) for seat in seats)), None)
