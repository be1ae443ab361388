"""Placing, buying and looking at Effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine import rules
from engine.play.shared import naming, purses
from engine.play.shared.table import Table
from engine.records.base import Words, new_id
from engine.records.conflicts import Conflict
from engine.records.events import EffectNote
from engine.records.rows import Character, Effect, EffectState, FreeEffect, Origin, Presence
from engine.rules import Change, Kind, Level


@dataclass(frozen=True)
class EffectView:
    effect: Effect
    note: EffectNote
    on_player: bool
    hidden: bool
    may_clear: bool


def new_effect(
    table: Table, on: Character | None, kind: Kind, level: Level, origin: Origin, description: Words | None
) -> Effect:
    where = table.scenes
    found = where and (where.of(on.seat_id) if on and not on.npc else where.here)
    number, scene = found.key if found else (None, None)
    state = EffectState.OPEN if level.lasts and not (on and on.sheet.extras) else EffectState.OVER
    return Effect(
        new_id(), table.ledger.turn, number, scene, on.id if on else None, kind, level, origin, state, description
    )


def _goals(table: Table, effects: Sequence[Effect]) -> dict[str, Words | None]:
    """By Effect, for those with no words: the goal of whoever caused it, or their side, or their opponent."""
    nameless = {effect.conflict_id for effect in effects if effect.conflict_id and not effect.description}
    found = {}
    for conflict in table.ledger.find(Conflict, id=sorted(nameless)) if nameless else ():
        for striker in conflict.participants:
            for said in striker.declarations:
                concerned = (other for other in conflict.participants if other.id == said.against)
                goals = (other.goal for other in (striker, *conflict.side(striker.side), *concerned))
                found[said.effect_id or ""] = next(filter(None, goals), None)
    return found


def views(table: Table, effects: Sequence[Effect]) -> list[EffectView]:
    """Any that the table's reader may not know are left out."""
    characters = naming.loaded(table, (effect.character_id for effect in effects))
    public, gm, goals = table.ledger.public, table.is_gm, _goals(table, effects)
    found = []
    for effect in effects:
        on = characters.get(effect.character_id or "")
        hidden = not public.may_know(effect)
        if table.ledger.reader.gm or not hidden:
            note = EffectNote(on.who if on else None, effect.level, effect.kind, effect.description)
            if not effect.description:
                note = replace(note, opponent=effect.source, goal=goals.get(effect.id))
            may_clear = gm or (effect.kind is Kind.ADVANTAGE and table.owns(on))
            found.append(EffectView(effect, note, bool(on and not on.npc), hidden, may_clear))
    # One conflict's Effects share a turn; the rest of the key keeps their order from depending on random ids.
    return sorted(
        found, key=lambda view: (view.effect.turn, str(view.note.on), str(view.effect.source), view.effect.kind)
    )


def still_open(table: Table) -> list[EffectView]:
    return views(table, table.ledger.find(Effect, state=EffectState.OPEN))


def on(table: Table, character_ids: Sequence[str]) -> list[EffectView]:
    found = table.ledger.find(Effect, state=EffectState.OPEN, character_id=list(character_ids)) if character_ids else []
    return views(table, found)


def buy_effect(table: Table, actor: Character, effect: Effect) -> Change:
    """Pay for an Effect, with the scene's free one first, and place it."""
    scene, used = table.require_scenes().of(actor.seat_id), purses.used_free_effect(table, actor.seat_id)
    cost = rules.theme_cost(effect.level, free_effect_left=used is None)
    change, paid_bound = purses.pay(table, actor, cost, effect.through)
    if cost == 0:
        table.ledger.add(FreeEffect(scene.session, scene.number, actor.seat_id))
    elif used and not effect.level.lasts:
        table.ledger.rely_on(used)
    if table.require_scenes().split:
        table.ledger.rely_on(scene, Presence(scene.session, actor.seat_id, scene.number))
    bought = replace(effect, scene=scene.number, source=actor.who, seat_id=actor.seat_id)
    table.ledger.add(replace(bought, paid=cost, paid_bound=paid_bound))
    return change
