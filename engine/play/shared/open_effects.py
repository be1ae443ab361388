"""Placing, buying and looking at Effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine import rules
from engine.play import limits
from engine.play.shared import naming, purses
from engine.play.shared.table import Table
from engine.records.base import Words, new_id
from engine.records.events import EffectNote
from engine.records.rows import Character, Effect, EffectState, FreeEffect, Origin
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
    session = table.session
    number, scene = (session.number, session.scene) if session else (None, None)
    state = EffectState.OPEN if level.lasts else EffectState.OVER
    return Effect(
        new_id(), table.ledger.turn, number, scene, on.id if on else None, kind, level, origin, state, description
    )


def place(table: Table, *effects: Effect) -> None:
    if lasting := sum(effect.level.lasts for effect in effects):
        count = table.ledger.count(Effect, state=EffectState.OPEN) + lasting
        limits.check(count, limits.OPEN_EFFECTS, "open Effects in a game", "Clear some with `/effects`.")
    table.ledger.add_all(effects)


def views(table: Table, effects: Sequence[Effect], *, secrets: bool) -> list[EffectView]:
    """Without `secrets`, those on hidden NPCs are left out."""
    characters = naming.loaded(table, (effect.character_id for effect in effects))
    found, gm = [], table.is_gm
    for effect in effects:
        on = characters.get(effect.character_id or "")
        hidden = bool(on and on.hidden)
        if secrets or not hidden:
            note = EffectNote(on.who if on else None, effect.level, effect.kind, effect.description)
            may_clear = gm or (effect.kind is Kind.ADVANTAGE and table.owns(on))
            found.append(EffectView(effect, note, bool(on and not on.npc), hidden, may_clear))
    # One conflict's Effects share a turn; the rest of the key keeps their order from depending on random ids.
    return sorted(
        found, key=lambda view: (view.effect.turn, str(view.note.on), str(view.effect.source), view.effect.kind)
    )


def still_open(table: Table, *, secrets: bool) -> list[EffectView]:
    return views(table, table.ledger.find(Effect, state=EffectState.OPEN), secrets=secrets)


def buy_effect(table: Table, actor: Character, effect: Effect) -> Change:
    """Pay for an Effect, with the scene's free one first, and place it."""
    session, used = table.require_session(), purses.used_free_effect(table, actor.seat_id)
    cost = rules.theme_cost(effect.level, free_effect_left=used is None)
    change = purses.pay(table, actor, cost)
    if cost == 0:
        table.ledger.add(FreeEffect(session.number, session.scene, actor.seat_id))
    elif used and not effect.level.lasts:
        table.ledger.rely_on(used)
    place(table, replace(effect, source=actor.who, seat_id=actor.seat_id, paid=cost))
    return change
