"""Reading the log."""

from dataclasses import dataclass

from engine.play.receipt import Receipt
from engine.play.runner import query
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.events import Event
from engine.rules.refusals import within
from engine.store import log

PAGE = 8


@dataclass(frozen=True)
class LogPage:
    """Newest first."""

    entries: list[Receipt[Event]]
    character_id: str | None
    session: int | None
    newer: bool
    older: bool


@query
def page(
    table: Table, character: str | None, session: int | None, edge_id: str = "", *, newer: bool = False
) -> LogPage:
    """Pages turn on an action's id and not its number, since gaps in the numbers would give secret actions away."""
    secrets, people = table.is_gm, table.people
    about = naming.on_record(table, character).id if character else None
    if session is not None:
        within("The session", session, range(1, 1_000_001))
    edge = log.get(table.ledger, edge_id) if edge_id else None
    newer = newer and edge is not None
    number = edge.action.number if edge else None
    found = log.page(
        table.ledger, PAGE + 1, secrets=secrets, edge=number, newer=newer, session=session, character_id=about
    )
    entries = [Receipt[Event](logged.action, people, logged.undone) for logged in found[:PAGE]]
    if newer:
        return LogPage(entries[::-1], about, session, newer=len(found) > PAGE, older=True)
    return LogPage(entries, about, session, newer=edge is not None, older=len(found) > PAGE)
