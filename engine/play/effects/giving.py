"""The GM puts an Effect on characters or on the world, openly or in secret, and reveals a secret one."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import hazards, naming, open_effects, suggestions
from engine.play.shared.table import Table
from engine.records import events
from engine.records.base import Words
from engine.records.rows import Character, Effect, EffectState, Origin
from engine.rules import Kind, Level
from engine.rules.names import Choice, is_outright, name_key, suggest
from engine.rules.refusals import NotNow
from engine.store import log

# Those who get an Effect. None is the world, and comes first.
Holders = Sequence[Character | None]
WORLD = Choice("", "The world", "The world", naming.value_of("world"))
PARTY = Choice("", "The party", "The party", naming.PARTY)
_DOING = "put an Effect on someone"


def _characters_and_world(table: Table, typed: str, character: str | None) -> suggestions.Choices:
    return [*suggest(typed, [WORLD]), *suggestions.anyone(table, typed, character)]


holder_suggestions = suggestions.listed(_characters_and_world)


@query
def to_add(table: Table) -> list[Choice[str]]:
    """Everyone and everything that the GM's form can put an Effect on."""
    table.require_gm(_DOING)
    return [WORLD, *([PARTY] if table.party else []), *naming.everyone(table)]


@action
def add(
    table: Table, character: str, level: Level, kind: Kind, description: str, secret: bool = False
) -> Receipt[events.EffectAdded]:
    """`character` is one or more names, and may include `party` and `the world`."""
    table.require_gm(_DOING)
    holders = holders_named(table, character)
    words = table.words(description, "description", limits.DESCRIPTION)
    if secret and not level.lasts:
        raise NotNow("A Trivial Effect is over at once, so there would be nothing to reveal. Make it Minor or more.")
    return table.record(give(table, holders, level, kind, words, secret=secret))


def give(
    table: Table,
    holders: Holders,
    level: Level,
    kind: Kind,
    words: Words,
    *,
    secret: bool = False,
    origin: Origin = Origin.GM,
    through: Words | None = None,
) -> events.EffectAdded:
    """Put the same Effect on each holder whom no Plot Immunity protects. The caller records the event."""
    _check_holders(holders, secret=secret)
    threatened = [on for on in holders if on and not on.npc and kind is Kind.COMPLICATION]
    immune = {on: held for on in threatened if (held := hazards.against(table, on, words))}
    # If all are immune, the check refuses in the Plot Immunity's own words.
    affected = [on for on in holders if on not in immune] or holders
    hazards.check(table, [(on, words) for on in threatened if on in affected])
    table.ledger.rely_on(*immune.values())

    made = [open_effects.new_effect(table, on, kind, level, origin, words) for on in affected]
    table.ledger.add_all([replace(effect, secret=secret, through=through) for effect in made])
    first, *others = affected
    return events.EffectAdded(
        effect=events.EffectNote(on=first.who if first else None, level=level, kind=kind, description=words),
        also_on=tuple(on.who for on in others if on),
        immune=tuple(on.who for on in immune),
        secret=secret,
    )


def holders_named(table: Table, typed: str) -> Holders:
    pieces = naming.pieces(table, typed)
    names = [piece for piece in pieces if not is_the_world(table, piece)]
    if len(names) == len(pieces):
        return naming.several(table, typed, npcs=True)
    return [None, *naming.several(table, "; ".join(names), npcs=True)] if names else [None]


def is_the_world(table: Table, typed: str) -> bool:
    """A character whose whole name is "The World" keeps that name. A menu's choice always means the world."""
    if name_key(typed) not in (WORLD.value, "world", "the world"):
        return False
    return not any(is_outright(typed, choice) for choice in naming.candidates(table, typed))


def _check_holders(holders: Holders, *, secret: bool) -> None:
    partly_public = not secret and not all(on and on.hidden for on in holders)
    for on in filter(None, holders):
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
