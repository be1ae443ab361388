"""What is open in a game, without reading it all."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, bindparam, false, func, or_, select

from engine.records.base import Row
from engine.records.conflicts import Conflict, ConflictState
from engine.records.rows import Character, Effect, EffectState, Fate, Immunity, Offer, Peril, PlotState, Reserve
from engine.store import statements
from engine.store.ledger import Ledger
from engine.store.tables import TABLES, character, conflict, effect, plot


class Open(NamedTuple):
    """As far as the players know."""

    effects: int
    conflicts: int
    plots: int


def _count(table: Table, *tests: ColumnElement[bool]) -> Any:
    return select(func.count()).where(table.c.game_id == bindparam("game"), *tests).scalar_subquery()


_UNSEEN = select(character.c.id).where(character.c.game_id == effect.c.game_id, character.c.id == effect.c.character_id)
_IS_OPEN = effect.c.state == EffectState.OPEN
_COUNTS = select(
    _count(effect, _IS_OPEN, ~_UNSEEN.where(or_(character.c.hidden, character.c.retired)).exists()).label("effects"),
    _count(conflict, conflict.c.state == ConflictState.OPEN).label("conflicts"),
    _count(plot, plot.c.state.in_([PlotState.OPEN, PlotState.DELAYED]), plot.c.hidden == false()).label("plots"),
)
_THEIRS = or_(
    effect.c.character_id == bindparam("character"), effect.c.willing & (effect.c.seat_id == bindparam("seat"))
)
_NEWEST = select(*statements.columns(Effect)).where(effect.c.game_id == bindparam("game"), _IS_OPEN, _THEIRS)
_NEWEST = _NEWEST.order_by(effect.c.turn.desc()).limit(bindparam("most"))


def _usually_none(session: object) -> dict[type[Row], dict[str, Any]]:
    return {
        Conflict: {"state": ConflictState.OPEN},
        Peril: {"session": session, "fate": Fate.IN_PERIL},
        Offer: {"session": session, "open": True},
        Reserve: {"session": session},
        Immunity: {"session": session},
    }


_RARE = select(
    *(
        select(func.count())
        .select_from(TABLES[kind])
        .filter_by(game_id=bindparam("game"), **equal)
        .label(kind.__name__)
        for kind, equal in _usually_none(bindparam("session")).items()
    )
)


def count_ahead(ledger: Ledger, session: int) -> None:
    """One statement in place of up to five that would find nothing, for a view of how the table stands."""
    found = ledger.connection.execute(_RARE, {"game": ledger.game_id, "session": session}).mappings().one()
    for kind, equal in _usually_none(session).items():
        ledger.keep_count(kind, equal, found[kind.__name__])


def still_open(ledger: Ledger) -> Open:
    return Open(**ledger.connection.execute(_COUNTS, {"game": ledger.game_id}).mappings().one())


def newest_effects(ledger: Ledger, own: Character, most: int) -> list[Effect]:
    """Those on a character, and the Complications that their player took willingly as any other."""
    parameters = {"game": ledger.game_id, "character": own.id, "seat": own.seat_id, "most": most}
    return [Effect(**row) for row in ledger.connection.execute(_NEWEST, parameters).mappings()]
