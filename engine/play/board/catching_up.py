"""What has happened to a player and in their scene since they last acted, for a game that is played by post."""

from dataclasses import dataclass
from itertools import takewhile

from engine.play.board import links
from engine.play.receipt import Receipt
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.base import Who, parts
from engine.records.events import AwayChanged, ConflictStep, Event, Step, Undo
from engine.records.rows import Character, Seat
from engine.records.subjects import Posted
from engine.store import log

SHOWN = 4
_LOOKED_AT = 100


@dataclass(frozen=True)
class Missed:
    """`latest` are the last few, oldest first, each with the message that shows it. `total` counts them all."""

    latest: list[tuple[Receipt[Event], Posted | None]]
    total: int


def since_last_action(table: Table, seat: Seat) -> Missed:
    # Pressing **Back** isn't acting: that is just when someone needs to catch up.
    latest_page = log.page(table.ledger.public, _LOOKED_AT)
    newest_first = (logged for logged in latest_page if not isinstance(logged.action.event, AwayChanged))
    since = takewhile(lambda logged: logged.action.seat_id != seat.id, newest_first)
    missed = [logged.action for logged in since if not logged.undone and _matters_to(table, seat, logged.action)]
    latest = []
    for action in reversed(missed[:SHOWN]):
        subject = links.subject_of(action, log.changes(table.ledger, action))
        latest.append((table.receipt(action), links.card_of(table, action, subject)))
    return Missed(latest, total=len(missed))


def _matters_to(table: Table, seat: Seat, action: Action) -> bool:
    event = action.event
    # A conflict's card shows where its small steps have led.
    if action.undo is Undo.NOTE or (
        isinstance(event, ConflictStep) and event.step not in (Step.ESCALATED, Step.CANCELLED)
    ):
        return False
    named = (table.ledger.peek(Character, who.id) for who in parts(event, Who))
    if any(character and not character.npc and character.seat_id == seat.id for character in named):
        return True
    where = table.scenes
    if where is None or not where.split or action.session != where.session.number:
        return True
    elsewhere = {scene.number for scene in where.running} - {where.number_of(seat.id)}
    return action.scene not in elsewhere
