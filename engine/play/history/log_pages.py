"""Reading the log."""

from dataclasses import dataclass

from engine.play.caller import Caller
from engine.play.receipt import Receipt
from engine.play.runner import Runner, Transaction, multi_step, query
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.events import Event
from engine.rules.refusals import BadInput, within
from engine.store import log, terms, threads

PAGE = 8
# A search has to fit on the buttons that turn its pages.
SEARCH_LENGTH, SEARCH_WORDS = 40, 8


@dataclass(frozen=True)
class LogPage:
    """Newest first."""

    entries: list[Receipt[Event]]
    character_id: str | None
    session: int | None
    newer: bool
    older: bool
    search: str = ""


@query
def page(
    table: Table,
    character: str | None,
    session: int | None,
    edge_id: str = "",
    *,
    newer: bool = False,
    search: str | None = None,
) -> LogPage:
    """Pages turn on an action's id and not its number, since gaps in the numbers would give secret actions away."""
    people, words = table.people, _words(search) if search else []
    about = naming.on_record(table, character).id if character else None
    if session is not None:
        within("The session", session, range(1, 1_000_001))
    edge = log.get(table.ledger, edge_id) if edge_id else None
    newer = newer and edge is not None
    found = log.page(
        table.ledger,
        PAGE + 1,
        edge=edge.action.number if edge else None,
        newer=newer,
        session=session,
        character_id=about,
        words=words,
    )
    entries = [Receipt[Event](logged.action, people, logged.undone) for logged in found[:PAGE]]
    more, sought = len(found) > PAGE, " ".join(words)
    if newer:
        return LogPage(entries[::-1], about, session, newer=more, older=True, search=sought)
    return LogPage(entries, about, session, newer=edge is not None, older=more, search=sought)


def _words(search: str) -> list[str]:
    words = terms.words_in(search)
    if not words:
        raise BadInput("Search for a word or a number. “{}” has neither.", search)
    if len(words) > SEARCH_WORDS or len(" ".join(words)) > SEARCH_LENGTH:
        raise BadInput(f"A search takes up to {SEARCH_WORDS} words, in {SEARCH_LENGTH} characters. Use fewer.")
    return words


@multi_step
async def first_in_thread(runner: Runner, caller: Caller) -> bool:
    """True once for a thread of a game, so that a private one can be told that the log is shared."""

    def is_new(transaction: Transaction) -> bool:
        table = transaction.find_table()
        return table is not None and not threads.was_warned(table.ledger, caller.channel_id)

    def claim(transaction: Transaction) -> bool:
        if new := is_new(transaction):
            threads.set_warned(transaction.tables[-1].ledger, caller.channel_id)
        return new

    return await runner.read(caller, is_new) and await runner.write(caller, claim)
