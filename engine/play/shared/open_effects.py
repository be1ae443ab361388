"""What several features do with Effects: make one, pay for one, and load those that are open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engine import rules
from engine.play.shared import naming, purses
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.conflicts import Conflict
from engine.records.events import EffectNote
from engine.records.rows import Character, Effect, EffectState, FreeEffect, Origin, Presence
from engine.rules import Change, Kind, Level


@dataclass(frozen=True)
class EffectView:
    """An Effect with what a card needs to show it. A `hidden` one is secret or on a hidden NPC: only a GM gets it."""

    effect: Effect
    note: EffectNote
    on_player: bool
    hidden: bool
    may_clear: bool
    # Who caused it, under the name that they have now.
    source: Who | None = None


def new_effect(
    table: Table, on: Character | None, kind: Kind, level: Level, origin: Origin, description: Words | None
) -> Effect:
    """An Effect that is not yet stored. It belongs to its player's scene, or else to the scene in this channel."""
    scene = table.scene
    if scene and on and not on.npc:
        scene = table.require_scenes().of(on.seat_id)
    stays_open = level.lasts and not (on and on.sheet.extras)
    return Effect(
        id=new_id(),
        turn=table.ledger.turn,
        session=scene.session if scene else None,
        scene=scene.number if scene else None,
        character_id=on.id if on else None,
        kind=kind,
        level=level,
        origin=origin,
        state=EffectState.OPEN if stays_open else EffectState.OVER,
        description=description,
    )


def _goals(table: Table, effects: Sequence[Effect]) -> dict[str, Words | None]:
    """By the id of each Effect that has no words: the goal of whoever caused it, or their side, or their opponent."""
    conflict_ids = sorted({effect.conflict_id for effect in effects if effect.conflict_id and not effect.description})
    # A public receipt may repeat the goal, so it never comes from a secret conflict.
    conflicts = table.ledger.public.find(Conflict, id=conflict_ids) if conflict_ids else []
    found = {}
    for conflict in conflicts:
        for striker in conflict.participants:
            for declared in striker.declarations:
                opponents = (other for other in conflict.participants if other.id == declared.against)
                goals = (other.goal for other in (striker, *conflict.side(striker.side), *opponents))
                found[declared.effect_id or ""] = next(filter(None, goals), None)
    return found


def _source(effect: Effect, characters: Mapping[str, Character]) -> Who | None:
    character = characters.get(effect.source.id or "") if effect.source else None
    return character.seen_as if character else effect.source


def views(table: Table, effects: Sequence[Effect]) -> list[EffectView]:
    """The views of those of the Effects that the table's reader may know, oldest first."""
    source_ids = [effect.source.id for effect in effects if effect.source]
    characters = naming.loaded(table, [*(effect.character_id for effect in effects), *source_ids])
    public, gm, goals = table.ledger.public, table.is_gm, _goals(table, effects)
    found = []
    for effect in effects:
        hidden = not public.may_know(effect)
        if hidden and not table.ledger.reader.gm:
            continue
        on, source = characters.get(effect.character_id or ""), _source(effect, characters)
        note = EffectNote(
            on=on.who if on else None, level=effect.level, kind=effect.kind, description=effect.description
        )
        view = EffectView(
            effect=effect,
            note=note if effect.description else replace(note, opponent=source, goal=goals.get(effect.id)),
            on_player=bool(on and not on.npc),
            hidden=hidden,
            may_clear=gm or (effect.kind is Kind.ADVANTAGE and table.owns(on)),
            source=source,
        )
        found.append(view)
    # One conflict's Effects share a turn; the rest of the key keeps their order from depending on random ids.
    return sorted(
        found, key=lambda view: (view.effect.turn, str(view.note.on), str(view.effect.source), view.effect.kind)
    )


def still_open(table: Table) -> list[EffectView]:
    return views(table, table.ledger.find(Effect, state=EffectState.OPEN))


def on(table: Table, character_ids: Sequence[str]) -> list[EffectView]:
    """The open Effects on these characters. Pass `table.public` for a card that the whole table will see."""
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
