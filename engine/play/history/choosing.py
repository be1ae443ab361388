"""Which action an undo is for: the one on its button, or the one that a bare `/undo` means."""

from engine.play.receipt import Receipt
from engine.play.refusals import Gone
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.events import Event
from engine.records.rows import Seat
from engine.rules.refusals import NotNow
from engine.store import log


class SomeoneElses(NotNow):
    """The GM's own last command here leaves nothing to undo, and the action `before` it is another person's."""

    def __init__(self, before: Receipt[Event]) -> None:
        super().__init__("Your last command here leaves nothing to undo, so nothing changed.")
        self.before = before


def named(table: Table, action_id: str) -> Action:
    found, me = log.get(table.ledger, action_id), table.me
    if found is None:
        raise Gone("action")
    if not (me and found.action.seat_id == me.id):
        table.require_gm("undo someone else's action")
    if found.undone:
        raise NotNow("That has been undone already. To redo it, do it again.")
    return found.action


def last(table: Table) -> Action:
    me, session = table.me, table.session
    entry = None
    if me and me.gm:
        entry = _last_for_gm(table, me)
    elif me:
        entry = log.last_standing(table.ledger, (me.id, session.number if session else None))
    if entry is None:
        raise NotNow("You have done nothing in this scene that can be undone. `/log` shows what has happened.")
    return entry


def _last_for_gm(table: Table, gm: Seat) -> Action | None:
    """The last action of the scene here or of the game, unless the GM has given a command in this channel since."""
    ledger, where, channel_id = table.ledger, table.scenes, table.caller.channel_id
    apart = where.living_here if where and where.split and where.here in where.running else []
    entry = log.last_in_scenes(ledger, apart) if apart else log.last_standing(ledger)
    if entry is None:
        return None
    # A command for another group is filed under their scene, wherever it was typed.
    if apart and (own := log.last_command(ledger, gm.id, channel_id, entry, standing=True)):
        return own
    can_be_asked = entry.seat_id != gm.id and table.caller.ask_first
    if can_be_asked and log.last_command(ledger, gm.id, channel_id, entry, standing=False):
        raise SomeoneElses(Receipt(entry, table.people))
    return entry
