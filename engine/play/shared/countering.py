"""Softening an open Complication, and the Frying Pan Rule that limits it."""

from engine.play.shared import naming, open_effects
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.rows import Character, Effect, EffectState
from engine.rules import Kind
from engine.rules.names import Choice, matches, name_key, pick
from engine.rules.twists import check_frying_pan


def complication_choices(table: Table) -> list[Choice[Effect]]:
    """The open Complications that the table knows of."""
    found = []
    for view in open_effects.still_open(table, secrets=False):
        if view.effect.kind is Kind.COMPLICATION:
            name = str(view.note.description or f"conflict with {view.effect.source}")
            label = f"{view.note.on or 'The world'}: {view.effect.level.title()}, {name}"
            found.append(naming.by_id(view.effect, view.effect.id, name, label))
    return found


def countered(table: Table, actor: Character, typed: str | None) -> Effect | None:
    if not typed or not name_key(typed):
        return None
    choices = complication_choices(table)
    # Even where the words fit several, the rule is the better answer if it covers them all.
    if fitting := [choice.thing for choice in matches(typed, choices)]:
        check_frying_pan(
            willing=all(effect.willing for effect in fitting),
            own=all(effect.seat_id == actor.seat_id for effect in fitting),
        )
    found = pick(typed, choices, "open Complication", "`/effects` lists them.")
    table.ledger.rely_on(found)
    return found


def willing(table: Table, actor: Character) -> tuple[Words, ...]:
    taken = table.ledger.find(Effect, newest=4, state=EffectState.OPEN, willing=True, seat_id=actor.seat_id)
    return tuple(effect.description for effect in taken if effect.description)
