"""Going away and coming back. Someone who is away keeps their Twists, is left out of `party`, and isn't pinged."""

from dataclasses import replace

from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared.table import Table
from engine.records.events import AwayChanged
from engine.records.rows import Character, Seat
from engine.rules.refusals import NotAllowed, NotNow


@action
def set_away(table: Table, away: bool, seat_id: str = "") -> Receipt[AwayChanged]:
    """For the caller, or for the seat that a GM names."""
    seat = table.need(Seat, seat_id) if seat_id else table.me
    if seat is None or not (seat.active_id or seat.gm):
        raise NotAllowed("Only the game's players and GM can be away. `/character pick` makes you a player.")
    if seat != table.me:
        table.require_gm("say that someone else is away or back")
    if seat.away == away:
        raise NotNow(f"{{}} {'is away already' if away else 'is here already'}, so nothing changed.", seat.name)
    table.ledger.update(replace(table.sit(table.caller.person) if seat == table.me else seat, away=away))
    character = table.ledger.peek(Character, seat.active_id)
    return table.record(AwayChanged(seat.id, character.who if character else None, away), character)
