"""The GM changes one Effect: its level, its words, or the details that fill it in."""

from dataclasses import replace

from engine.play import limits
from engine.play.effects import clearing
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import hazards
from engine.play.shared.open_effects import EffectView, views
from engine.play.shared.table import Table
from engine.records import events
from engine.records.rows import Character, Effect, EffectState
from engine.rules import Kind, Level
from engine.rules.refusals import NotNow

_UNCHANGED = "That is how it stands already, so nothing changed."


def _to_change(table: Table, effect_id: str) -> EffectView:
    table.require_gm("change an Effect")
    found = clearing.open_views(table, id=effect_id)
    if not found:
        raise NotNow("That Effect is no longer open. `/effects` shows what is.")
    return found[0]


to_change = query(_to_change)


def _change(table: Table, found: EffectView, changed: Effect) -> Receipt[events.EffectChanged]:
    if changed.level is found.effect.level and str(changed.description) == str(found.effect.description):
        raise NotNow(_UNCHANGED)
    after = views(table, [table.ledger.update(changed)])[0]
    return table.record(events.EffectChanged(before=found.note, after=after.note))


@action
def step(table: Table, effect_id: str, to: Level) -> Receipt[events.EffectChanged | events.EffectsCleared]:
    """Set an Effect's level. A Trivial Effect is over at once, so a step down to that clears it."""
    found = _to_change(table, effect_id)
    return _change(table, found, replace(found.effect, level=to)) if to.lasts else clearing.end(table, [found])


def needs_words(effect: Effect) -> bool:
    """An Effect from a conflict can be named after its opponent. Any other has only its own words."""
    return not (effect.conflict_id and effect.source)


@action
def reword(table: Table, effect_id: str, description: str) -> Receipt[events.EffectChanged]:
    found = _to_change(table, effect_id)
    effect = found.effect
    read = table.words if needs_words(effect) else table.any_words
    words = read(description, "description", limits.DESCRIPTION)
    if words and effect.kind is Kind.COMPLICATION and found.on_player and words.text != str(effect.description):
        hazards.check(table, [(table.need(Character, effect.character_id), words)])
    return _change(table, found, replace(effect, description=words))


def _to_fill_in(table: Table, effect_id: str) -> EffectView:
    table.require_gm("fill in the details")
    effect = table.need(Effect, effect_id)
    if effect.state is not EffectState.OPEN:
        table.require_same_session(effect.session, "Effect")
    return views(table, [effect])[0]


to_fill_in = query(_to_fill_in)


@action
def fill_in(table: Table, effect_id: str, text: str) -> Receipt[events.FilledIn]:
    """Set an Effect's details. An empty `text` removes them."""
    found = _to_fill_in(table, effect_id)
    details = table.any_words(text, "description", limits.DESCRIPTION)
    if str(details or "") == str(found.effect.details or ""):
        raise NotNow(_UNCHANGED)
    table.ledger.update(replace(found.effect, details=details))
    return table.record(events.FilledIn(effect=found.note, details=details))
