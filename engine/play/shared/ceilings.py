"""The ceilings on a game's rows, for the two ways of adding rows that pass by the use cases: undo and import."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.play import limits
from engine.records.base import Row
from engine.records.conflicts import Conflict, ConflictState
from engine.records.rows import Channel, Character, Effect, EffectState, Plot, PlotState, Seat
from engine.store.ledger import Ledger, RowChange

_NOT_IMPORTED = "Nothing was imported."


@dataclass(frozen=True, eq=False)
class _Ceiling:
    """On the rows of `kind` whose fields each have one of the values in `where`."""

    limit: str
    what: str
    kind: type[Row]
    where: dict[str, list[Any]]
    # Undo could once pass some, and a game that it left so must still be able to move.
    import_factor: int = 1

    @property
    def most(self) -> int:
        return int(getattr(limits, self.limit))

    def counts(self, row: Row | None) -> bool:
        return isinstance(row, self.kind) and all(getattr(row, name) in values for name, values in self.where.items())


_CEILINGS = (
    _Ceiling("CHANNELS", "channels in a game", Channel, {}),
    _Ceiling("SEATS", "people", Seat, {}),
    _Ceiling("PLAYER_CHARACTERS", "player characters", Character, {"npc": [False]}),
    _Ceiling("NPCS", "NPCs", Character, {"npc": [True]}, 2),
    _Ceiling("OPEN_EFFECTS", "open Effects", Effect, {"state": [EffectState.OPEN]}, 2),
    _Ceiling(
        "OPEN_PLOTS", "unfinished Plots", Plot, {"state": [PlotState.PROPOSED, PlotState.OPEN, PlotState.DELAYED]}, 2
    ),
    _Ceiling("OPEN_CONFLICTS", "open conflicts", Conflict, {"state": [ConflictState.OPEN]}, 2),
)


def check_restored(ledger: Ledger, changes: Sequence[RowChange]) -> None:
    """After these changes have been reverted."""
    for ceiling in _CEILINGS:
        if sum(ceiling.counts(change.before) - ceiling.counts(change.after) for change in changes) > 0:
            count = ledger.count(ceiling.kind, **ceiling.where)
            limits.check(count, ceiling.most, ceiling.what, "Make room, then undo it.")


class Tally:
    """Counts an import's rows as they come."""

    def __init__(self) -> None:
        self._counts: Counter[_Ceiling] = Counter()

    def add(self, row: Row) -> None:
        for ceiling in _CEILINGS:
            if ceiling.counts(row):
                self._counts[ceiling] += 1
                if self._counts[ceiling] > ceiling.most * ceiling.import_factor:
                    limits.check(self._counts[ceiling], ceiling.most, ceiling.what, _NOT_IMPORTED)
        if isinstance(row, Conflict):
            limits.check(len(row.participants), limits.PARTICIPANTS, "participants in a conflict", _NOT_IMPORTED)
