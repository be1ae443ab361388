"""The GM puts an Effect on characters or on the world, openly or in secret, and reveals a secret one."""

from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import hazards, naming, open_effects, suggestions
from engine.play.shared.table import Table
from engine.records import events
from engine.records.rows import Character, Effect, EffectState, Origin
from engine.rules import Kind, Level
from engine.rules.names import Choice, is_outright, name_key, suggest
from engine.rules.refusals import NotNow
from engine.store import log

_WORLD = Choice("", "The world", "The world", naming.value_of("world"))
_PARTY = Choice("", "The party", "The party", naming.PARTY)
_DOING = "put an Effect on someone"


def _characters_and_world(table: Table, typed: str, character: str | None) -> suggestions.Choices:
    return [*suggest(typed, [_WORLD]), *suggestions.anyone(table, typed, character)]


holder_suggestions = suggestions.listed(_characters_and_world)


@query
def to_add(table: Table) -> list[Choice[str]]:
    """Everyone and everything that the GM's form can put an Effect on."""
    table.require_gm(_DOING)
    return [_WORLD, *([_PARTY] if table.party else []), *naming.everyone(table)]


@action
def add(
    table: Table, character: str, level: Level, kind: Kind, description: str, secret: bool = False
) -> Receipt[events.EffectAdded]:
    """`character` is one or more names, and may include `party` and `the world`."""
    table.require_gm(_DOING)
    world, named = _holders(table, character)
    words = table.words(description, "description", limits.DESCRIPTION)
    _check_holders(named, world=world, secret=secret)
    if secret and not level.lasts:
        raise NotNow("A Trivial Effect is over at once, so there would be nothing to reveal. Make it Minor or more.")

    threatened = [on for on in named if kind is Kind.COMPLICATION and not on.npc]
    immune = {on: held for on in threatened if (held := hazards.against(table, on, words))}
    holders: list[Character | None] = [None] if world else []
    holders += [on for on in named if on not in immune]
    # If all are immune, the check refuses in the Plot Immunity's own words.
    hazards.check(table, [(on, words) for on in threatened if on in holders or not holders])
    table.ledger.rely_on(*immune.values())

    made = [open_effects.new_effect(table, on, kind, level, Origin.GM, words) for on in holders]
    table.ledger.add_all([replace(effect, secret=secret) for effect in made])
    first, *others = holders
    event = events.EffectAdded(
        effect=events.EffectNote(on=first.who if first else None, level=level, kind=kind, description=words),
        also_on=tuple(on.who for on in others if on),
        immune=tuple(on.who for on in immune),
        secret=secret,
    )
    return table.record(event)


def _holders(table: Table, typed: str) -> tuple[bool, list[Character]]:
    """Whether the world is among those named, and the characters who are."""
    pieces = naming.pieces(table, typed)
    names = [piece for piece in pieces if not _is_the_world(table, piece)]
    if len(names) == len(pieces):
        return False, naming.several(table, typed, npcs=True)
    return True, naming.several(table, "; ".join(names), npcs=True) if names else []


def _is_the_world(table: Table, typed: str) -> bool:
    """A character whose whole name is "The World" keeps that name. A menu's choice always means the world."""
    if name_key(typed) not in (_WORLD.value, "world", "the world"):
        return False
    return not any(is_outright(typed, choice) for choice in naming.candidates(table, typed))


def _check_holders(named: list[Character], *, world: bool, secret: bool) -> None:
    partly_public = not secret and (world or not all(on.hidden for on in named))
    for on in named:
        if on.sheet.extras:
            raise NotNow("{} is marked `Extras: yes`, and so keeps no Effects.", on.name)
        if on.hidden and partly_public:
            raise NotNow("{} is hidden, and the table would see the rest. Give theirs by itself.", on.name)


@action
def reveal(table: Table, effect_id: str) -> Receipt[events.EffectsRevealed]:
    table.require_gm("reveal an Effect")
    return _reveal(table, [table.need(Effect, effect_id)])


@action
def reveal_given(table: Table, action_id: str) -> Receipt[events.EffectsRevealed]:
    """Reveal what one use of `add` gave, on however many characters."""
    table.require_gm("reveal an Effect")
    given = log.get(table.ledger, action_id)
    return _reveal(table, table.ledger.find(Effect, state=EffectState.OPEN, turn=given.action.number) if given else [])


def _reveal(table: Table, effects: list[Effect]) -> Receipt[events.EffectsRevealed]:
    still_open = open_effects.views(table, [effect for effect in effects if effect.state is EffectState.OPEN])
    if not still_open:
        raise NotNow("That Effect is no longer open, so there is nothing to reveal.")
    secrets = [view for view in still_open if view.hidden]
    if not secrets:
        raise NotNow("The table knows of that Effect already.")
    for view in secrets:
        on = table.ledger.peek(Character, view.effect.character_id)
        if on and on.hidden:
            raise NotNow("{} is hidden, so their Effects stay secret. Reveal them first, with `/npc show`.", on.name)
        table.ledger.update(replace(view.effect, secret=False))
    return table.record(events.EffectsRevealed(effects=tuple(view.note for view in secrets)), publish=True)
