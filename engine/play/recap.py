"""A session, retold from its log. It is public, so it holds nothing secret."""

from dataclasses import dataclass

from engine.play.receipt import Receipt
from engine.play.runner import query
from engine.play.shared.table import Table
from engine.play.status import Threads, threads
from engine.records.base import Words
from engine.records.events import Event, Undo
from engine.records.rows import Scene, Session
from engine.rules.refusals import NotFound
from engine.store import log


@dataclass(frozen=True)
class Recap:
    """`balances` is each player's name with their Twists after every move. What was undone is left out.

    Only the latest session has `threads`, and its players' characters' names: both are as of today.
    """

    game: Words
    session: Session
    scenes: list[tuple[Scene, list[Receipt[Event]]]]
    balances: list[tuple[str, list[int]]]
    threads: Threads | None


@query
def recap(table: Table, number: int | None) -> Recap:
    last = next(iter(table.ledger.find(Session, newest=1)), None)
    if last is None:
        raise NotFound("No session has been played yet. The GM starts one with `/session start`.")
    if number is not None and not 1 <= number <= last.number:
        raise NotFound("There is no session {}. The latest is {}.", number, last.number)
    session, people = table.need(Session, number or last.number), table.people
    logged = log.whole(table.ledger, secrets=False, session=session.number)
    standing = [entry.action for entry in logged if not entry.undone and entry.action.undo is not Undo.NOTE]
    scenes: dict[int | None, list[Receipt[Event]]] = {}
    balances: dict[str, list[int]] = {}
    for entry in standing:
        scenes.setdefault(entry.scene, []).append(Receipt(entry, people))
        for move in entry.moves:
            if move.before != move.after or move.seat_id not in balances:
                balances.setdefault(move.seat_id, []).append(move.after)
    in_order = sorted(table.ledger.find(Scene, session=session.number), key=lambda scene: scene.number)
    played = {
        character.seat_id: f"{character.name} ({people[character.seat_id]})"
        for character in table.party
        if session == last
    }
    story = [(scene, scenes.get(scene.number, [])) for scene in in_order]
    twists = [(played.get(seat_id) or people.get(seat_id, "Someone"), moves) for seat_id, moves in balances.items()]
    return Recap(table.game.name, session, story, twists, threads(table) if session == last else None)
