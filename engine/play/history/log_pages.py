"""Reading the log."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.play.caller import Caller
from engine.play.receipt import Receipt
from engine.play.runner import Runner, Transaction, multi_step, query
from engine.play.shared import naming, secret_changes
from engine.play.shared.secret_changes import SecretChange
from engine.play.shared.table import Table
from engine.records.events import Event
from engine.rules.refusals import BadInput, within
from engine.store import log, terms, threads

PAGE = 8
# A search has to fit on the buttons that turn its pages.
SEARCH_LENGTH, SEARCH_WORDS = 40, 8


@dataclass(frozen=True)
class LogPage:
    """One page of the log, newest first. `newer` and `older` say whether there are pages on those sides.

    `taken_back` has the actions that its undos undid, by id. `reader_id` is the seat of whoever asked for it.
    For a GM, `in_secret` has what each public action did to secret Effects, by the action's id.
    """

    entries: list[Receipt[Event]]
    character_id: str | None
    session: int | None
    newer: bool
    older: bool
    search: str = ""
    taken_back: Mapping[str, Receipt[Event]] = field(default_factory=dict)
    reader_id: str | None = None
    in_secret: Mapping[str, list[SecretChange]] = field(default_factory=dict)
    only_notes: bool = False


@query
def page(
    table: Table,
    character: str | None,
    session: int | None,
    edge_id: str = "",
    *,
    newer: bool = False,
    search: str | None = None,
    only_notes: bool = False,
) -> LogPage:
    """The page on the older or `newer` side of the action `edge_id`, or else the newest page.

    Pages turn on an action's id and not its number, since gaps in the numbers would give secret actions away.
    """
    people = table.people
    words = _words(search) if search else []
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
        only_notes=only_notes,
    )
    entries = [Receipt[Event](logged.action, people, logged.undone) for logged in found[:PAGE]]
    more = len(found) > PAGE
    return LogPage(
        entries=entries[::-1] if newer else entries,
        character_id=about,
        session=session,
        newer=more if newer else edge is not None,
        older=newer or more,
        search=" ".join(words),
        taken_back=_taken_back(table, found),
        reader_id=table.ledger.reader.seat_id,
        in_secret={entry.action.id: secret_changes.made_by(table, entry.action) for entry in entries},
        only_notes=only_notes,
    )


def _taken_back(table: Table, found: list[log.Logged]) -> dict[str, Receipt[Event]]:
    """The actions that these undid. Most are among them already, since an undo tends to come at once."""
    wanted = {logged.action.undoes for logged in found if logged.action.undoes}
    at_hand = [logged for logged in found if logged.action.id in wanted]
    others = log.with_ids(table.ledger, wanted - {logged.action.id for logged in at_hand})
    return {logged.action.id: Receipt(logged.action, table.people, undone=True) for logged in (*at_hand, *others)}


def _words(search: str) -> list[str]:
    words = terms.words_in(search)
    if not words:
        raise BadInput("Search for a word or a number. “{}” has neither.", search)
    if len(words) > SEARCH_WORDS or len(" ".join(words)) > SEARCH_LENGTH:
        raise BadInput(f"A search takes up to {SEARCH_WORDS} words, in {SEARCH_LENGTH} characters. Use fewer.")
    return words


def found_in(text: str, search: str) -> set[str]:
    """The words of a page's `search` that this text has, by the rule that the index follows."""
    there = terms.words_in(text)
    return {
        word
        for word in search.split()
        if any(one.startswith(word) and one[: terms.STEM] == word[: terms.STEM] for one in there)
    }


@multi_step
async def first_in_thread(runner: Runner, caller: Caller) -> bool:
    """Whether this is the first time that this is asked in a game's thread. A private one is then warned."""

    def is_new(transaction: Transaction) -> bool:
        table = transaction.find_table()
        return table is not None and not threads.was_warned(table.ledger, caller.channel_id)

    def claim(transaction: Transaction) -> bool:
        if new := is_new(transaction):
            threads.set_warned(transaction.tables[-1].ledger, caller.channel_id)
        return new

    return await runner.read(caller, is_new) and await runner.write(caller, claim)
