"""Listing the open Effects, a page at a time."""

from dataclasses import dataclass

from engine.play import limits
from engine.play.effects.giving import is_the_world
from engine.play.runner import query
from engine.play.shared import naming
from engine.play.shared.open_effects import EffectView, views
from engine.play.shared.table import Table
from engine.store import effects as stored_effects

PAGE = 10


@dataclass(frozen=True)
class EffectList:
    """`effects` are those from place `start` of the `total`. `of` is the id of the one holder that was named."""

    of: str | None
    session: int | None
    for_gm: bool
    effects: list[EffectView]
    start: int = 0
    total: int = 0


def _holder(table: Table, typed: str) -> str:
    return stored_effects.WORLD if is_the_world(table, typed) else naming.on_record(table, typed).id


@query
def listing(table: Table, character: str | None, start: int | None = None) -> EffectList:
    """One page of open Effects from place `start`, or without it all of them."""
    of = _holder(table, character) if character else None
    most = limits.OPEN_EFFECTS if start is None else PAGE
    total = stored_effects.count(table.ledger, of)
    # Clearing may have left the page past the end.
    start = max(0, total - most) if start and start >= total else start or 0
    page = stored_effects.page(table.ledger, of, start, most)
    places = {effect.id: number for number, effect in enumerate(page)}
    found = sorted(views(table, page), key=lambda view: places[view.effect.id])
    return EffectList(of, table.session.number if table.session else None, table.is_gm, found, start, total)
