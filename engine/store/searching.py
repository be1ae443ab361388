"""Finding which actions belong on a page of the log, by way of its index in `terms`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Executable, FromClause, Select, and_, bindparam, func, select, true

from engine.records.base import once
from engine.records.events import Noted, NoteRevealed, Undo
from engine.records.secrecy import Reader
from engine.store import terms
from engine.store.ledger import Ledger
from engine.store.secrecy import known_actions
from engine.store.tables import action, term

_IN_SESSION = action.c.session == bindparam("session")
# A note that has lost its words, by being removed or revealed, can no longer be undone. That tells it apart here.
_IS_A_NOTE = and_(action.c.kind.in_([Noted.__name__, NoteRevealed.__name__]), action.c.undo != Undo.NOTE)


@dataclass(frozen=True)
class PageKind:
    """All that the SQL for a page depends on, so that each kind's statement is built once.

    A statement takes the parameters `game`, `reader`, `session`, `edge` and `most`.
    """

    reader: Reader
    one_session: bool
    newer: bool
    only_notes: bool = False

    @property
    def wanted(self) -> ColumnElement[bool]:
        return and_(
            known_actions(self.reader),
            _IN_SESSION if self.one_session else true(),
            _IS_A_NOTE if self.only_notes else true(),
        )

    def from_edge(self, query: Select[Any], number: ColumnElement[int]) -> Select[Any]:
        query = query.where(number > bindparam("edge") if self.newer else number < bindparam("edge"))
        return query.order_by(number if self.newer else number.desc()).limit(bindparam("most"))


def numbers(
    ledger: Ledger, kind: PageKind, parameters: dict[str, Any], words: Sequence[str], character_id: str | None
) -> list[int]:
    """The numbers of a page of actions with these words and this character, and of any such that aren't filed yet."""
    # Each is a term, and what must be among the words that are filed with it.
    sought = [(word[: terms.STEM], f" {word}") for word in words]
    if character_id:
        sought.append((terms.of_character(character_id), ""))
    if len(sought) > 1:
        # Only the first term's entries are read through, so the rarest goes first.
        reach = terms.reach(ledger.connection, ledger.game_id, [key for key, _ in sought])
        sought.sort(key=lambda pair: reach[pair[0]])
    for place, (key, text) in enumerate(sought):
        parameters = parameters | {f"term{place}": key, f"words{place}": f"%{text}%"}
    # In this order, so that an action that is filed meanwhile is still found.
    waiting = terms.pending_with(ledger.connection, ledger.game_id, sought)
    return [*waiting, *ledger.connection.scalars(_searching(kind, len(sought)), parameters)]


def _filed_under(filed: FromClause, place: int) -> ColumnElement[bool]:
    return and_(filed.c.game_id == bindparam("game"), filed.c.term == bindparam(f"term{place}"))


def _has_word(filed: FromClause, place: int) -> ColumnElement[bool]:
    return filed.c.words.like(bindparam(f"words{place}"))


@once
def _searching(kind: PageKind, term_count: int) -> Executable:
    ours = action.c.game_id == bindparam("game")
    # These are scalar subqueries because, given a join, PostgreSQL may walk the log and not the first term's entries.
    other = term.alias("other")
    tests = [
        select(_has_word(other, place)).where(_filed_under(other, place), other.c.number == term.c.number)
        for place in range(1, term_count)
    ]
    tests.append(select(kind.wanted).select_from(action).where(ours, action.c.number == term.c.number))
    query = select(term.c.number).where(
        _filed_under(term, 0), _has_word(term, 0), *(test.correlate(term).scalar_subquery() for test in tests)
    )
    if kind.one_session:
        first, last = (
            select(end(action.c.number)).where(ours, _IN_SESSION).correlate(None).scalar_subquery()
            for end in (func.min, func.max)
        )
        query = query.where(term.c.number.between(first, last))
    return kind.from_edge(query, term.c.number)
