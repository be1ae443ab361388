"""Autocomplete for the two sides of `/conflict`."""

from engine.play.shared.suggestions import MOST, Choices, anyone, controlled, listed, npcs
from engine.play.shared.table import Table
from engine.rules.names import Choice, search_key
from engine.store import cast

NEW_OPPONENT = " (new opponent)"


def fighters(table: Table, typed: str, _: str | None) -> Choices:
    return listed(lambda table, last, _: controlled(table, last, None) + npcs(table, last, None))(table, typed, None)


def opponents(table: Table, typed: str, _: str | None) -> Choices:
    found = listed(anyone)(table, typed, None)[: MOST - 1]
    new = typed + NEW_OPPONENT
    stored = cast.names(table.ledger, search_key(typed), most=MOST, anywhere=True) if table.is_gm else []
    # Beside a hidden NPC's name, one slip of the thumb would post most of it.
    taken = any(search_key(choice.name) == search_key(typed) for choice in found) or any(
        hidden for *_, hidden in stored
    )
    if typed and len(new) <= 100 and "," not in typed and not taken:
        found.append(Choice(None, typed, new, new))
    return found
