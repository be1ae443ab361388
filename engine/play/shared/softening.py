"""Softening an open Complication, and the Frying Pan Rule that limits it."""

from engine.play.shared import hazards, naming, open_effects
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.rows import Character, Effect, EffectState
from engine.rules import Kind
from engine.rules.names import Choice, matches, name_key, pick
from engine.rules.twists import check_frying_pan
from engine.store import effects as stored_effects

# What a form sends to say that a spend softens no Complication.
NOTHING = "id:nothing"


def complication_choices(table: Table) -> list[Choice[Effect]]:
    """The open Complications that the table knows of."""
    effects = table.ledger.public.find(Effect, state=EffectState.OPEN, kind=Kind.COMPLICATION)
    return [_choice(view) for view in open_effects.views(table.public, effects)]


def _choice(view: open_effects.EffectView) -> Choice[Effect]:
    name = str(view.note.description or f"conflict with {view.effect.source}")
    label = f"{view.note.on or 'The world'}: {view.effect.level.title()}, {name}"
    return naming.by_id(view.effect, view.effect.id, name, label)


def willing_effects(table: Table, seat_id: str) -> list[Effect]:
    """The open Complications that a player took willingly, whichever character they were playing."""
    return table.ledger.find(Effect, state=EffectState.OPEN, willing=True, seat_id=seat_id)


def willing(table: Table, actor: Character) -> tuple[Words, ...]:
    return tuple(stored_effects.willing_words(table.ledger, actor.seat_id))


def softenable(table: Table, actor: Character) -> tuple[Choice[Effect], ...]:
    """What a form offers to soften: the party's open Complications, newest first, and then the player's willing ones.

    Those are listed only to say that the Frying Pan Rule covers them.
    """
    own = willing_effects(table, actor.seat_id)
    held = open_effects.on(table.public, [character.id for character in table.party])
    others = [view for view in held if view.effect.kind is Kind.COMPLICATION and view.effect not in own]
    return tuple(_choice(view) for view in reversed([*open_effects.views(table.public, own), *others]))


def is_willing(table: Table, actor: Character, hazard: Words) -> bool:
    """A hazard in a Complication's own words is that Complication."""
    return hazards.among(hazard, willing(table, actor))


def countered(
    table: Table, actor: Character, typed: str | None, words: Words, taken: tuple[Words, ...]
) -> Effect | None:
    """What a spend softens. `words` are the spend's own, and `taken` the player's willing Complications."""
    check_frying_pan(willing=hazards.among(words, taken), own=True)
    if typed == NOTHING:
        return None
    if not typed or not name_key(typed):
        near = hazards.resembling(words, taken) if table.caller.ask_first else []
        if near:
            rule = "The Frying Pan Rule: your own Twists can't soften “{}”, which you took willingly."
            ask(table.caller, AskFirst(rule + " Go ahead only if “{}” is something else.", near[-1], words))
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
