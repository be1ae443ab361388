"""What a use case did, for whoever ran it: enough to keep its cards live and to tell those it affects."""

from contextvars import ContextVar
from dataclasses import dataclass

from engine.play.shared.table import Table
from engine.records import events
from engine.records.actions import Action
from engine.records.base import Who, parts
from engine.records.rows import Character, PlotState

# These name players who need no telling: the whole table is there, or the card says whose turn it is.
_QUIET = (
    events.SessionStarted,
    events.ConflictOpened,
    events.ConflictStep,
    events.EffectsCleared,
    events.Described,
)


@dataclass
class Visit:
    """`affected` are the other players to whose character or Twists the `action` was done."""

    game_id: str = ""
    gm: bool = False
    pings: bool = True
    action: Action | None = None
    affected: tuple[int, ...] = ()

    def note(self, table: Table) -> None:
        self.game_id, self.gm, self.pings = table.ledger.game_id, table.is_gm, table.game.pings

    def committed(self, table: Table, action: Action) -> None:
        self.action, self.affected = action, _affected(table, action)


def _affected(table: Table, action: Action) -> tuple[int, ...]:
    event = action.event
    if action.secret or isinstance(event, _QUIET) or (isinstance(event, events.SceneOpened) and not event.summoned):
        return ()
    named = (table.ledger.peek(Character, who.id) for who in parts(event, Who))
    seat_ids = {character.seat_id for character in named if character and not character.npc}
    seat_ids |= {move.seat_id for move in action.moves}
    if isinstance(event, events.PlotManaged) and event.was and event.was.state is PlotState.PROPOSED:
        seat_ids.add(event.plot.name.by or "")
    return tuple(
        seat.user_id for seat in table.seats if seat.id in seat_ids and seat.id != action.seat_id and seat.user_id
    )


# A caller that sets one has it filled in by every transaction that it runs from then on.
current: ContextVar[Visit | None] = ContextVar("visit", default=None)
