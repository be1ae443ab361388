"""Effects on the sheets: granting, listing, changing and clearing them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import hazards, naming
from engine.play.shared.open_effects import EffectView, new_effect, views
from engine.play.shared.table import Table
from engine.records import events
from engine.records.rows import Character, Effect, EffectState, Origin, Scene
from engine.rules import Kind, Level
from engine.rules.refusals import NotAllowed, NotNow
from engine.store import log


@action
def add(table: Table, character: str, level: Level, kind: Kind, description: str) -> Receipt[events.EffectAdded]:
    table.require_gm("put an Effect on someone")
    named, words = (
        naming.several(table, character, npcs=True),
        table.words(description, "description", limits.DESCRIPTION),
    )
    _check_holders(named)
    harmful = kind is Kind.COMPLICATION
    immune = {on: held for on in named if harmful and not on.npc and (held := hazards.against(table, on, words))}
    # With nobody left, the check refuses in the Plot Immunity's own words.
    holders = [on for on in named if on not in immune] or named
    hazards.check(table, [(on, words) for on in holders if harmful])
    table.ledger.rely_on(*immune.values())
    table.ledger.add_all([new_effect(table, on, kind, level, Origin.GM, words) for on in holders])
    first, *others = (on.who for on in holders)
    event = events.EffectAdded(
        events.EffectNote(first, level, kind, words), tuple(others), tuple(on.who for on in immune)
    )
    return table.record(event)


def _check_holders(named: list[Character]) -> None:
    for on in named:
        if on.sheet.extras:
            raise NotNow("{} is marked `Extras: yes`, and so keeps no Effects.", on.name)
        if on.hidden and not all(other.hidden for other in named):
            raise NotNow("{} is hidden, and the table would see the rest. Give theirs by itself.", on.name)


def _open(table: Table, **equal: Any) -> list[EffectView]:
    return views(table, table.ledger.find(Effect, state=EffectState.OPEN, **equal))


@action
def clear(table: Table, effect_ids: Sequence[str]) -> Receipt[events.EffectsCleared]:
    chosen = _open(table, id=list(effect_ids))
    if not chosen:
        raise NotNow("Those Effects have been cleared already. `/effects` shows what is open.")
    if not all(view.may_clear for view in chosen):
        raise NotAllowed("You can clear only your own Advantages. Ask the GM for the rest.")
    return _clear(table, chosen)


@action
def clear_all(table: Table, character: str, shown: Sequence[str] = ("",)) -> Receipt[events.EffectsCleared]:
    """Only those whose ids begin with one of `shown`."""
    table.require_gm("clear all of someone's Effects")
    on = naming.on_record(table, character)
    chosen = [view for view in _open(table, character_id=on.id) if view.effect.id.startswith(tuple(shown))]
    if not chosen:
        raise NotNow("{} has none of those Effects open any more.", on.name)
    return _clear(table, chosen)


@action
def clear_conflict(table: Table, conflict_id: str) -> Receipt[events.EffectsCleared]:
    table.require_gm("clear a conflict's Effects")
    chosen = _open(table, conflict_id=conflict_id)
    if not chosen:
        raise NotNow("None of that conflict's Effects is open.")
    return _clear(table, chosen)


def _to_change(table: Table, effect_id: str) -> EffectView:
    table.require_gm("change an Effect")
    found = _open(table, id=effect_id)
    if not found:
        raise NotNow("That Effect is no longer open. `/effects` shows what is.")
    return found[0]


to_change = query(_to_change)


def _change(table: Table, found: EffectView, changed: Effect) -> Receipt[events.EffectChanged]:
    if (changed.level, str(changed.description)) == (found.effect.level, str(found.effect.description)):
        raise NotNow("That is how it stands already, so nothing changed.")
    after = views(table, [table.ledger.update(changed)])[0]
    return table.record(events.EffectChanged(found.note, after.note))


@action
def step(table: Table, effect_id: str, to: Level) -> Receipt[events.EffectChanged | events.EffectsCleared]:
    """A Trivial Effect is over at once, so a step down to that clears it."""
    found = _to_change(table, effect_id)
    return _change(table, found, replace(found.effect, level=to)) if to.lasts else _clear(table, [found])


@action
def reword(table: Table, effect_id: str, description: str) -> Receipt[events.EffectChanged]:
    found, words = _to_change(table, effect_id), table.words(description, "description", limits.DESCRIPTION)
    if found.effect.kind is Kind.COMPLICATION and found.on_player and words.text != str(found.effect.description):
        hazards.check(table, [(table.need(Character, found.effect.character_id), words)])
    return _change(table, found, replace(found.effect, description=words))


@action
def clear_minors(table: Table, action_id: str) -> Receipt[events.EffectsCleared]:
    """Those from before the new scene, or the session's end, that `action_id` announced. Other scenes keep theirs."""
    table.require_gm("clear Minor Effects")
    found, where = log.get(table.ledger, action_id), table.scenes
    if (
        found is None
        or found.undone
        or log.next_standing(table.ledger, found.action, (events.SessionStarted, events.SessionEnded))
        or (where and all(scene.number != found.action.scene for scene in where.running))
    ):
        raise NotNow("The game has moved on since that card, so nothing changed. `/effects` can clear any Effect.")
    minors = [view for view in _open(table, level=Level.MINOR) if view.effect.turn < found.action.number]
    if where and where.split:
        scene = table.need(Scene, found.action.session, found.action.scene)
        table.ledger.find(Scene, session=scene.session)
        minors = [view for view in minors if where.has(scene, view.effect)]
    if not minors:
        raise NotNow("No Minor Effects from before that card are still open.")
    return _clear(table, minors)


def _clear(table: Table, chosen: list[EffectView]) -> Receipt[events.EffectsCleared]:
    for view in chosen:
        table.ledger.update(replace(view.effect, state=EffectState.OVER))
    known = [view for view in chosen if not view.hidden]
    return table.record(events.EffectsCleared(tuple(view.note for view in known or chosen)), publish=bool(known))


def _to_fill_in(table: Table, effect_id: str) -> EffectView:
    table.require_gm("fill in the details")
    effect = table.need(Effect, effect_id)
    if effect.state is not EffectState.OPEN:
        table.require_same_session(effect.session, "Effect")
    return views(table, [effect])[0]


to_fill_in = query(_to_fill_in)


@action
def fill_in(table: Table, effect_id: str, text: str) -> Receipt[events.FilledIn]:
    found, details = _to_fill_in(table, effect_id), table.words(text, "description", limits.DESCRIPTION)
    table.ledger.update(replace(found.effect, details=details))
    return table.record(events.FilledIn(found.note, details))
