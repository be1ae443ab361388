"""Effects on the sheets: granting, listing, describing and clearing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import naming
from engine.play.shared.open_effects import EffectView, new_effect, place, still_open, views
from engine.play.shared.table import Table
from engine.records import events
from engine.records.rows import Effect, EffectState, Origin
from engine.rules import Kind, Level
from engine.rules.refusals import NotAllowed, NotNow
from engine.store import log


@dataclass(frozen=True)
class EffectList:
    of: str | None
    session: int | None
    for_gm: bool
    effects: list[EffectView]


@query
def listing(table: Table, character: str | None) -> EffectList:
    on = naming.on_record(table, character) if character else None
    found = still_open(table, secrets=table.is_gm)
    theirs = [view for view in found if not on or view.effect.character_id == on.id]
    return EffectList(on.id if on else None, table.session.number if table.session else None, table.is_gm, theirs)


@action
def add(table: Table, character: str, level: Level, kind: Kind, description: str) -> Receipt[events.EffectAdded]:
    table.require_gm("put an Effect on someone")
    on = naming.anyone(table, character, hidden_too=True)
    words = table.words(description, "description", limits.DESCRIPTION)
    place(table, new_effect(table, on, kind, level, Origin.GM, words))
    return table.record(events.EffectAdded(events.EffectNote(on.who, level, kind, words)), secret=on.hidden)


@action
def clear(table: Table, effect_ids: Sequence[str]) -> Receipt[events.EffectsCleared]:
    chosen = [view for view in still_open(table, secrets=table.is_gm) if view.effect.id in effect_ids]
    if not chosen:
        raise NotNow("Those Effects have been cleared already. `/effects` shows what is open.")
    if not all(view.may_clear for view in chosen):
        raise NotAllowed("You can clear only your own Advantages. Ask the GM for the rest.")
    return _clear(table, chosen)


@action
def clear_all(table: Table, character: str) -> Receipt[events.EffectsCleared]:
    table.require_gm("clear all of someone's Effects")
    on = naming.on_record(table, character)
    chosen = [view for view in still_open(table, secrets=True) if view.effect.character_id == on.id]
    if not chosen:
        raise NotNow("{} has no open Effects.", on.name)
    return _clear(table, chosen)


@action
def clear_minors(table: Table, action_id: str) -> Receipt[events.EffectsCleared]:
    """Those from before the new scene, or the session's end, that `action_id` announced."""
    table.require_gm("clear Minor Effects")
    found = log.get(table.ledger, action_id)
    if (
        found is None
        or found.undone
        or log.next_standing(
            table.ledger, found.action, (events.SceneOpened, events.SessionStarted, events.SessionEnded)
        )
    ):
        raise NotNow("The game has moved on since that card, so nothing changed. `/effects` can clear any Effect.")
    minors = [
        view
        for view in still_open(table, secrets=True)
        if view.effect.level is Level.MINOR and view.effect.turn < found.action.number
    ]
    if not minors:
        raise NotNow("No Minor Effects from before that card are still open.")
    return _clear(table, minors)


def _clear(table: Table, chosen: list[EffectView]) -> Receipt[events.EffectsCleared]:
    for view in chosen:
        table.ledger.update(replace(view.effect, state=EffectState.OVER))
    known = [view for view in chosen if not view.hidden]
    return table.record(events.EffectsCleared(tuple(view.note for view in known or chosen)), secret=not known)


def _to_fill_in(table: Table, effect_id: str) -> EffectView:
    table.require_gm("fill in the details")
    effect = table.need(Effect, effect_id)
    if effect.state is not EffectState.OPEN:
        table.require_same_session(effect.session, "Effect")
    return views(table, [effect], secrets=True)[0]


to_fill_in = query(_to_fill_in)


@action
def fill_in(table: Table, effect_id: str, text: str) -> Receipt[events.FilledIn]:
    found, details = _to_fill_in(table, effect_id), table.words(text, "description", limits.DESCRIPTION)
    table.ledger.update(replace(found.effect, details=details))
    return table.record(events.FilledIn(found.note, details), secret=found.hidden)
