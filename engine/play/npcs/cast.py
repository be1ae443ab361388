"""Showing, revealing, introducing and deleting one NPC. Only a reveal and an introduction are public."""

from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import naming, open_effects
from engine.play.shared.roster import (
    SheetView,
    require_out_of_conflict,
    unhide,
    view_with_effects,
)
from engine.play.shared.table import Table
from engine.records.events import NpcDeleted, NpcIntroduced, NpcRevealed
from engine.records.rows import Character, Effect, Reserve
from engine.rules.refusals import NotNow
from engine.store import cast


def require_gm(table: Table) -> None:
    table.require_gm("see or change the cast")


def named(table: Table, typed: str) -> Character:
    require_gm(table)
    return naming.anyone(table, typed, players=False)


may_enter = query(require_gm)


@query
def show(table: Table, npc: str) -> SheetView:
    return view_with_effects(table, named(table, npc))


@query
def with_effects(table: Table, npc: str) -> tuple[SheetView, list[open_effects.EffectView]]:
    """`show` with the Effects beside it. Programs written against earlier releases call this."""
    view = view_with_effects(table, named(table, npc))
    return view, list(view.effects)


@query
def listing(table: Table) -> list[tuple[str, bool]]:
    """Each name, and whether it is hidden. Programs written against earlier releases call this."""
    require_gm(table)
    return [(name, hidden) for _, name, hidden in cast.names(table.ledger, "", most=limits.NPCS)]


@action
def delete(table: Table, npc: str) -> Receipt[NpcDeleted]:
    leaving = named(table, npc)
    require_out_of_conflict(table, leaving)
    for row in (
        *table.ledger.find(Effect, character_id=leaving.id),
        *table.ledger.find(Reserve, character_id=leaving.id),
    ):
        table.ledger.remove(row)
    table.ledger.remove(leaving)
    return table.record(NpcDeleted(leaving.who))


@action
def reveal(table: Table, npc: str) -> Receipt[NpcRevealed]:
    return unhide(table, named(table, npc))


@action
def introduce(table: Table, npc: str) -> Receipt[NpcIntroduced]:
    """Shows the table an NPC's name and portrait, so that one who only talks is met too."""
    shown = named(table, npc)
    if shown.hidden:
        raise NotNow("{} is hidden. Reveal them first, from `/npc show`.", shown.name)
    receipt = table.record(NpcIntroduced(shown.who), publish=True)
    return replace(receipt, portrait=shown.sheet.portrait)
