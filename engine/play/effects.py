"""Effects on the sheets: placing, listing, describing and clearing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.play import limits, naming
from engine.play.receipt import Receipt
from engine.play.runner import action, question
from engine.play.table import Table
from engine.records.base import Words, new_id
from engine.records.events import (
    EffectAdded,
    EffectNote,
    EffectsCleared,
    FilledIn,
    SceneOpened,
    SessionEnded,
    SessionStarted,
)
from engine.records.rows import Character, Effect, EffectState, Origin
from engine.rules import Kind, Level
from engine.rules.refusals import NotAllowed, NotNow
from engine.store import log


@dataclass(frozen=True)
class EffectView:
    effect: Effect
    note: EffectNote
    on_player: bool
    hidden: bool
    may_clear: bool


@dataclass(frozen=True)
class EffectList:
    of: str | None
    session: int | None
    for_gm: bool
    effects: list[EffectView]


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
    characters = naming.loaded(table, (one.character_id for one in effects))
    found, gm = [], table.is_gm
    for effect in effects:
        on = characters.get(effect.character_id or "")
        hidden = bool(on and on.hidden)
        if secrets or not hidden:
            note = EffectNote(on.who if on else None, effect.level, effect.kind, effect.description)
            found.append(
                EffectView(
                    effect,
                    note,
                    bool(on and not on.npc),
                    hidden,
                    gm or (effect.kind is Kind.ADVANTAGE and table.owns(on)),
                )
            )
    # One conflict's Effects share a turn; the rest of the key keeps their order from depending on random ids.
    return sorted(found, key=lambda one: (one.effect.turn, str(one.note.on), str(one.effect.source), one.effect.kind))


def still_open(table: Table, *, secrets: bool) -> list[EffectView]:
    return views(table, table.ledger.find(Effect, state=EffectState.OPEN), secrets=secrets)


@question
def listing(table: Table, character: str | None) -> EffectList:
    on = naming.on_record(table, character) if character else None
    found = still_open(table, secrets=table.is_gm)
    theirs = [one for one in found if not on or one.effect.character_id == on.id]
    return EffectList(on.id if on else None, table.session.number if table.session else None, table.is_gm, theirs)


@action
def add(table: Table, character: str, level: Level, kind: Kind, description: str) -> Receipt[EffectAdded]:
    table.require_gm("put an Effect on someone")
    on = naming.anyone(table, character, hidden_too=True)
    words = table.words(description, "description", limits.DESCRIPTION)
    place(table, new_effect(table, on, kind, level, Origin.GM, words))
    return table.record(EffectAdded(EffectNote(on.who, level, kind, words)), secret=on.hidden)


@action
def clear(table: Table, effect_ids: Sequence[str]) -> Receipt[EffectsCleared]:
    chosen = [one for one in still_open(table, secrets=table.is_gm) if one.effect.id in effect_ids]
    if not chosen:
        raise NotNow("Those Effects have been cleared already. `/effects` shows what is open.")
    if not all(one.may_clear for one in chosen):
        raise NotAllowed("You can clear only your own Advantages. Ask the GM for the rest.")
    return _clear(table, chosen)


@action
def clear_all(table: Table, character: str) -> Receipt[EffectsCleared]:
    table.require_gm("clear all of someone's Effects")
    on = naming.on_record(table, character)
    chosen = [one for one in still_open(table, secrets=True) if one.effect.character_id == on.id]
    if not chosen:
        raise NotNow("{} has no open Effects.", on.name)
    return _clear(table, chosen)


@action
def clear_minors(table: Table, action_id: str) -> Receipt[EffectsCleared]:
    """Those from before the new scene, or the session's end, that `action_id` announced."""
    table.require_gm("clear Minor Effects")
    found = log.get(table.ledger, action_id)
    if (
        found is None
        or found.undone
        or log.next_standing(table.ledger, found.action, (SceneOpened, SessionStarted, SessionEnded))
    ):
        raise NotNow("The game has moved on since that card, so nothing changed. `/effects` can clear any Effect.")
    minors = [
        one
        for one in still_open(table, secrets=True)
        if one.effect.level is Level.MINOR and one.effect.turn < found.action.number
    ]
    if not minors:
        raise NotNow("No Minor Effects from before that card are still open.")
    return _clear(table, minors)


def _clear(table: Table, chosen: list[EffectView]) -> Receipt[EffectsCleared]:
    for one in chosen:
        table.ledger.put(replace(one.effect, state=EffectState.OVER))
    known = [one for one in chosen if not one.hidden]
    return table.record(EffectsCleared(tuple(one.note for one in known or chosen)), secret=not known)


def _to_fill_in(table: Table, effect_id: str) -> EffectView:
    table.require_gm("fill in the details")
    effect = table.need(Effect, effect_id)
    if effect.state is not EffectState.OPEN:
        table.require_same_session(effect.session, "Effect")
    return views(table, [effect], secrets=True)[0]


to_fill_in = question(_to_fill_in)


@action
def fill_in(table: Table, effect_id: str, text: str) -> Receipt[FilledIn]:
    found, details = _to_fill_in(table, effect_id), table.words(text, "description", limits.DESCRIPTION)
    table.ledger.put(replace(found.effect, details=details))
    return table.record(FilledIn(found.note, details), secret=found.hidden)
