"""Asking before doing what may be a slip. The request waits as a draft, so the answer can come after a restart."""

from engine.play.runner import Transaction, writes
from engine.records.base import new_id
from engine.rules.refusals import NotNow
from engine.store import drafts


@writes
def keep(transaction: Transaction, request: str) -> str:
    caller, draft_id = transaction.caller, new_id()
    drafts.put(transaction.connection, caller.person.user_id, draft_id, request, caller.at)
    return draft_id


@writes
def take(transaction: Transaction, draft_id: str) -> str:
    """Only once, so that a second press does nothing twice."""
    connection, caller = transaction.connection, transaction.caller
    request = drafts.get(connection, caller.person.user_id, draft_id, caller.at)
    if request is None:
        raise NotNow("That question has been answered already, or has lapsed, so nothing changed.")
    drafts.remove(connection, caller.person.user_id, draft_id)
    return request
