"""How many things are open in a game, as far as the players know. The board asks on every redraw."""

from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, func, select

from engine.records.base import Row
from engine.records.conflicts import Conflict, ConflictState
from engine.records.rows import Fate, Immunity, Offer, Peril, Plot, PlotState, Reserve
from engine.records.rows.projects import Project, ProjectState
from engine.store import effects
from engine.store.ledger import Ledger
from engine.store.secrecy import known_rows
from engine.store.tables import TABLES, plot


class Open(NamedTuple):
    effects: int
    conflicts: int
    plots: int


def _count(kind: type[Row], **equal: Any) -> Select[int]:
    query = select(func.count()).select_from(TABLES[kind])
    return query.filter_by(game_id=bindparam("game"), **equal).where(known_rows(kind))


_OPEN = select(
    select(func.count()).where(effects.is_in_play(gm=False)).label("effects"),
    _count(Conflict, state=ConflictState.OPEN).label("conflicts"),
    _count(Plot).where(plot.c.state.in_([PlotState.OPEN, PlotState.DELAYED])).label("plots"),
)


def still_open(ledger: Ledger) -> Open:
    return Open(**ledger.connection.execute(_OPEN, {"game": ledger.game_id}).mappings().one())


def _usually_none(session: object) -> list[tuple[type[Row], dict[str, Any]]]:
    return [
        (Conflict, {"state": ConflictState.OPEN}),
        (Peril, {"session": session, "fate": Fate.IN_PERIL}),
        (Offer, {"session": session, "open": True}),
        (Reserve, {"session": session}),
        (Immunity, {"session": session}),
        (Plot, {"state": PlotState.PROPOSED}),
        (Plot, {"state": PlotState.COMPLETE, "awaits_outcome": True}),
        (Project, {"state": ProjectState.PROPOSED}),
    ]


_RARE = select(*(_count(kind, **equal).scalar_subquery() for kind, equal in _usually_none(bindparam("session"))))


def count_ahead(ledger: Ledger, session: int) -> None:
    """Count several kinds of row in one statement, so that the ledger can skip looking for those that have none."""
    counted = ledger.connection.execute(_RARE, {"game": ledger.game_id, "session": session}).one()
    for (kind, equal), count in zip(_usually_none(session), counted, strict=True):
        ledger.public.keep_count(kind, equal, count)
