"""Autocomplete for the two sides of `/conflict`."""

from engine.play.conflicts import entrants
from engine.play.conflicts.entrants import NEW_OPPONENT
from engine.play.shared import naming
from engine.play.shared.suggestions import MOST, Choices, anyone, controlled, listed, npcs
from engine.play.shared.table import Table
from engine.rules import Refusal
from engine.rules.names import Choice, search_key
from engine.store import cast


def fighters(table: Table, typed: str, _: str | None) -> Choices:
    return listed(lambda table, last, _: controlled(table, last, None) + npcs(table, last, None))(table, typed, None)


def opponents(table: Table, typed: str, _: str | None) -> Choices:
    found = listed(anyone)(table, typed, None)[: MOST - 1]
    new = typed + NEW_OPPONENT
    if typed and len(new) <= 100 and "," not in typed and not _may_be_known(table, typed, found):
        found.append(Choice(None, typed, new, new))
    return found


def _may_be_known(table: Table, typed: str, found: Choices) -> bool:
    """Whether picking "new opponent" by a slip would make a look-alike of someone, or post most of a hidden name."""
    try:
        name = entrants.improvised(typed).name
        # With scores or a headcount typed, no stored name is offered, so "new opponent" would be under Enter.
        if name and not found and naming.fitting(table, name):
            return True
    except Refusal:
        return not found
    stored = cast.names(table.ledger, search_key(name or typed), most=MOST, anywhere=True) if table.is_gm else []
    return any(search_key(choice.name) == search_key(typed) for choice in found) or any(hidden for *_, hidden in stored)
