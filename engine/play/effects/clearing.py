"""Clearing open Effects: the chosen ones, a character's, a conflict's, or the Minors of a scene that is over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared import naming
from engine.play.shared.open_effects import EffectView, views
from engine.play.shared.table import Table
from engine.records import events
from engine.records.actions import Action
from engine.records.rows import Effect, EffectState, Scene
from engine.rules import Level
from engine.rules.refusals import NotAllowed, NotNow
from engine.store import log

E = TypeVar("E", bound=events.Event)


@dataclass(frozen=True)
class PartlySecret(Receipt[E]):
    """The receipt of a public action that also changed secret Effects, which its event leaves out."""

    # How many there were. Only the GM who acted is told.
    secret_effects: int = 0


def with_secret_count(receipt: Receipt[E], count: int) -> Receipt[E]:
    return PartlySecret(**vars(receipt), secret_effects=count) if count else receipt


def open_views(table: Table, **equal: Any) -> list[EffectView]:
    return views(table, table.ledger.find(Effect, state=EffectState.OPEN, **equal))


def end(table: Table, chosen: list[EffectView]) -> Receipt[events.EffectsCleared]:
    """Clear these Effects. The table is told of those that it knew of, and of nothing if it knew of none."""
    for view in chosen:
        table.ledger.update(replace(view.effect, state=EffectState.OVER))
    known = [view for view in chosen if not view.hidden]
    told = known or chosen
    receipt = table.record(events.EffectsCleared(effects=tuple(view.note for view in told)), publish=bool(known))
    return with_secret_count(receipt, len(chosen) - len(told))


@action
def clear(table: Table, effect_ids: Sequence[str]) -> Receipt[events.EffectsCleared]:
    chosen = open_views(table, id=list(effect_ids))
    if not chosen:
        raise NotNow("Those Effects have been cleared already. `/effects` shows what is open.")
    if not all(view.may_clear for view in chosen):
        raise NotAllowed("You can clear only your own Advantages. Ask the GM for the rest.")
    return end(table, chosen)


@action
def clear_all(table: Table, character: str, shown: Sequence[str] = ("",)) -> Receipt[events.EffectsCleared]:
    """Clear those of a character's Effects whose ids begin with one of `shown`, so that a newer one stays."""
    table.require_gm("clear all of someone's Effects")
    on = naming.on_record(table, character)
    chosen = [view for view in open_views(table, character_id=on.id) if view.effect.id.startswith(tuple(shown))]
    if not chosen:
        raise NotNow("{} has none of those Effects open any more.", on.name)
    return end(table, chosen)


@action
def clear_conflict(table: Table, conflict_id: str) -> Receipt[events.EffectsCleared]:
    table.require_gm("clear a conflict's Effects")
    chosen = open_views(table, conflict_id=conflict_id)
    if not chosen:
        raise NotNow("None of that conflict's Effects is open.")
    return end(table, chosen)


@action
def clear_minors(table: Table, action_id: str) -> Receipt[events.EffectsCleared]:
    """Clear the Minors from before the action that opened a scene or ended a session. Other scenes keep theirs."""
    table.require_gm("clear Minor Effects")
    change = _recent_change(table, action_id)
    minors = [view for view in open_views(table, level=Level.MINOR) if view.effect.turn < change.number]
    if (where := table.scenes) and where.split:
        scene = table.need(Scene, change.session, change.scene)
        # `has` looks only at the scenes that are loaded.
        table.ledger.find(Scene, session=scene.session)
        minors = [view for view in minors if where.has(scene, view.effect)]
    if not minors:
        raise NotNow("No Minor Effects from before that card are still open.")
    return end(table, minors)


def _recent_change(table: Table, action_id: str) -> Action:
    """The action that a **Clear Minors** button came with, as long as its scene or its break is still going on."""
    found, where = log.get(table.ledger, action_id), table.scenes
    if found and not found.undone:
        later_bound = log.next_standing(table.ledger, found.action, (events.SessionStarted, events.SessionEnded))
        scene_is_over = where and all(scene.number != found.action.scene for scene in where.running)
        if not (later_bound or scene_is_over):
            return found.action
    raise NotNow("The game has moved on since that card, so nothing changed. `/effects` can clear any Effect.")
