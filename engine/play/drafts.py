"""A refused form's text, kept for its author to mend."""

from engine.play.runner import Transaction, reads, writes
from engine.store import drafts


@writes
def keep(transaction: Transaction, draft_id: str, text: str) -> None:
    caller = transaction.caller
    drafts.put(transaction.connection, caller.person.user_id, draft_id, text, caller.at)


@writes
def swap(transaction: Transaction, draft_id: str, text: str) -> str | None:
    """Replace a draft's text, and return what it was."""
    connection, caller = transaction.connection, transaction.caller
    before = drafts.get(connection, caller.person.user_id, draft_id, caller.at)
    drafts.put(connection, caller.person.user_id, draft_id, text, caller.at)
    return before


@reads
def find(transaction: Transaction, draft_id: str) -> str | None:
    return drafts.get(transaction.connection, transaction.caller.person.user_id, draft_id, transaction.caller.at)
