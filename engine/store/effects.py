"""Counting and paging the open Effects without loading them all."""

from typing import Any

from sqlalchemy import Select, bindparam, func, select

from engine.records.base import Words, once
from engine.records.rows import Effect, EffectState
from engine.store import statements
from engine.store.ledger import Ledger
from engine.store.tables import character, effect


def _open(query: Select[Any], secrets: bool, one_character: bool) -> Select[Any]:
    holder = (character.c.game_id == effect.c.game_id) & (character.c.id == effect.c.character_id)
    query = query.select_from(effect.outerjoin(character, holder))
    query = query.where(effect.c.game_id == bindparam("game"), effect.c.state == EffectState.OPEN)
    if one_character:
        query = query.where(effect.c.character_id == bindparam("character"))
    return query if secrets else query.where(character.c.hidden.is_not(True))


@once
def _counting(secrets: bool, one_character: bool) -> Select[Any]:
    return _open(select(func.count()), secrets, one_character)


@once
def _paging(secrets: bool, one_character: bool) -> Select[Any]:
    # One conflict's Effects share a turn; the rest of the key keeps their order from depending on random ids.
    order = (effect.c.turn, character.c.name_key, effect.c.source, effect.c.kind, effect.c.id)
    query = _open(select(*statements.columns(Effect)), secrets, one_character)
    return query.order_by(*order).offset(bindparam("start")).limit(bindparam("most"))


_WILLING = select(effect.c.description).filter_by(game_id=bindparam("game"), state=EffectState.OPEN, willing=True)
_WILLING = _WILLING.filter_by(seat_id=bindparam("seat")).order_by(effect.c.turn)


def willing_words(ledger: Ledger, seat_id: str) -> list[Words]:
    """Of the open Complications that a player took willingly, oldest first. Every spend asks."""
    return list(filter(None, ledger.connection.scalars(_WILLING, {"game": ledger.game_id, "seat": seat_id}).all()))


def count(ledger: Ledger, character_id: str | None = None, *, secrets: bool) -> int:
    """Without `secrets`, those on hidden NPCs are left out."""
    query = _counting(secrets, character_id is not None)
    return int(ledger.connection.execute(query, {"game": ledger.game_id, "character": character_id}).scalar_one())


def page(ledger: Ledger, character_id: str | None, start: int, most: int, *, secrets: bool) -> list[Effect]:
    parameters = {"game": ledger.game_id, "character": character_id, "start": start, "most": most}
    result = ledger.connection.execute(_paging(secrets, character_id is not None), parameters)
    return [ledger.keep(Effect(**row)) for row in result.mappings()]
