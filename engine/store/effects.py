"""Counting and paging the open Effects that a ledger's reader may know, without loading them all."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, and_, bindparam, case, false, func, or_, select, true

from engine.records.base import Words, field_names, once
from engine.records.rows import Character, Effect, EffectState
from engine.rules import Level
from engine.store import statements
from engine.store.ledger import Ledger
from engine.store.secrecy import known_rows
from engine.store.tables import action, character, effect

_HOLDER = and_(character.c.game_id == effect.c.game_id, character.c.id == effect.c.character_id)
_ON_ONE_CHARACTER = effect.c.character_id == bindparam("character")
_ON_SEVERAL = effect.c.character_id.in_(bindparam("characters", expanding=True))
_ON_THE_WORLD, _ON_ANYONE = effect.c.character_id.is_(None), true()
# In `count` and `page` this stands for the world, in place of a character's id.
WORLD = "world"
_TAKEN_WILLINGLY = and_(effect.c.willing, effect.c.seat_id == bindparam("seat"))


def is_open(gm: bool) -> ColumnElement[bool]:
    return and_(effect.c.game_id == bindparam("game"), effect.c.state == EffectState.OPEN, known_rows(Effect, gm=gm))


def is_in_play(gm: bool) -> ColumnElement[bool]:
    """Open, and not on a retired character."""
    retired = select(character.c.retired).where(_HOLDER).scalar_subquery()
    return and_(is_open(gm), func.coalesce(retired, false()) == false())


def _held_by(character_id: str | None) -> ColumnElement[bool]:
    if character_id == WORLD:
        return _ON_THE_WORLD
    return _ON_ANYONE if character_id is None else _ON_ONE_CHARACTER


@once
def _counting(gm: bool, held: ColumnElement[bool]) -> Select[Any]:
    return select(func.count()).where(is_open(gm), held)


def count(ledger: Ledger, character_id: str | None = None) -> int:
    query = _counting(ledger.reader.gm, _held_by(character_id))
    return int(ledger.connection.execute(query, {"game": ledger.game_id, "character": character_id}).scalar_one())


@once
def _paging(gm: bool, held: ColumnElement[bool]) -> Select[Any]:
    # One conflict's Effects share a turn; the rest of the key keeps their order from depending on random ids.
    order = (effect.c.turn, character.c.name_key, effect.c.source, effect.c.kind, effect.c.id)
    query = select(*statements.columns(Effect)).select_from(effect.outerjoin(character, _HOLDER))
    return query.where(is_open(gm), held).order_by(*order).offset(bindparam("start")).limit(bindparam("most"))


def page(ledger: Ledger, character_id: str | None, start: int, most: int) -> list[Effect]:
    parameters = {"game": ledger.game_id, "character": character_id, "start": start, "most": most}
    result = ledger.connection.execute(_paging(ledger.reader.gm, _held_by(character_id)), parameters)
    return [ledger.keep(Effect(**row)) for row in result.mappings()]


class Outline(NamedTuple):
    """Enough of an Effect to order, count and search it. Thousands load in a fraction of the time that rows take."""

    id: str
    character_id: str | None
    turn: int
    level: Level
    description: Words | None
    details: Words | None


@once
def _outlining(gm: bool, held: ColumnElement[bool]) -> Select[Any]:
    query = select(*(effect.c[name] for name in Outline._fields)).where(is_open(gm), held)
    return query.order_by(effect.c.turn, effect.c.source, effect.c.kind, effect.c.id)


def outlines(ledger: Ledger, character_ids: Collection[str] | None = None) -> list[Outline]:
    """The open Effects on these characters, or all of them, oldest first."""
    query = _outlining(ledger.reader.gm, _ON_ANYONE if character_ids is None else _ON_SEVERAL)
    result = ledger.connection.execute(query, {"game": ledger.game_id, "characters": list(character_ids or ())})
    return list(map(Outline._make, result.all()))


@once
def _willing(gm: bool) -> Select[Any]:
    return select(effect.c.description).where(_TAKEN_WILLINGLY, is_open(gm)).order_by(effect.c.turn)


def willing_words(ledger: Ledger, seat_id: str) -> list[Words]:
    """The descriptions of the open Complications that a player took willingly, oldest first. Every spend asks."""
    found = ledger.connection.scalars(_willing(ledger.reader.gm), {"game": ledger.game_id, "seat": seat_id})
    return list(filter(None, found.all()))


@once
def _newest(gm: bool) -> Select[Any]:
    query = select(*statements.columns(Effect)).where(or_(_ON_ONE_CHARACTER, _TAKEN_WILLINGLY), is_open(gm))
    return query.order_by(effect.c.turn.desc()).limit(bindparam("most"))


def newest(ledger: Ledger, own: Character, most: int) -> list[Effect]:
    """The Effects on a character, and the Complications that their player took willingly as any other."""
    parameters = {"game": ledger.game_id, "character": own.id, "seat": own.seat_id, "most": most}
    return [Effect(**row) for row in ledger.connection.execute(_newest(ledger.reader.gm), parameters).mappings()]


@once
def _counting_theirs(gm: bool) -> Select[Any]:
    return select(func.count()).where(or_(_ON_ONE_CHARACTER, _TAKEN_WILLINGLY), is_open(gm))


def count_theirs(ledger: Ledger, own: Character) -> int:
    """How many there are of those that `newest` gives."""
    parameters = {"game": ledger.game_id, "character": own.id, "seat": own.seat_id}
    return int(ledger.connection.execute(_counting_theirs(ledger.reader.gm), parameters).scalar_one())


@once
def _heaviest(gm: bool) -> Select[Any]:
    price = case({level.value: level.price for level in Level}, value=effect.c.level)
    query = select(func.count().over().label("in_all"), *statements.columns(Effect)).where(is_in_play(gm))
    return query.order_by(price.desc(), effect.c.turn.desc(), effect.c.id).limit(bindparam("most"))


def heaviest(ledger: Ledger, most: int) -> tuple[list[Effect], int]:
    """The `most` heaviest of the Effects in play, and how many there are in all."""
    parameters = {"game": ledger.game_id, "most": most}
    found = ledger.connection.execute(_heaviest(ledger.reader.gm), parameters).mappings().all()
    effects = [Effect(**{name: row[name] for name in field_names(Effect)}) for row in found]
    return effects, found[0]["in_all"] if found else 0


def session_before(ledger: Ledger, made: Effect) -> int:
    """For an Effect that was made between sessions: the number of the one before it, or 0 if there was none."""
    earlier = (action.c.game_id == ledger.game_id, action.c.number < made.turn, action.c.session.is_not(None))
    query = select(action.c.session).where(*earlier).order_by(action.c.number.desc()).limit(1)
    return ledger.connection.scalar(query) or 0
