"""The NPCs whom the table has met, as the table knows them. Nothing here reads a secret."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine.play.shared import naming, open_effects
from engine.play.shared.table import Table
from engine.records.base import Who
from engine.records.events import EffectNote
from engine.records.rows import Effect
from engine.store import appearances
from engine.store import effects as stored_effects
from engine.store.appearances import Appearance, Seen
from engine.store.effects import Outline

_EFFECTS_SHOWN = 2


@dataclass(frozen=True)
class Met:
    """`effects` are the heaviest few of `effect_count`."""

    who: Who
    portrait: str
    last_seen: Appearance
    effects: Sequence[EffectNote]
    effect_count: int


def cast_met(table: Table) -> list[Seen]:
    """Every NPC that a public action names and that isn't hidden now, the last seen first."""
    return appearances.latest(table.ledger)


def described(table: Table, page: Sequence[Seen]) -> list[Met]:
    public, ids = table.public, [seen.id for seen in page]
    characters = naming.loaded(public, ids)
    when = appearances.numbered(public.ledger, {seen.number for seen in page})
    held: defaultdict[str | None, list[Outline]] = defaultdict(list)
    for outline in sorted(stored_effects.outlines(public.ledger, ids), key=lambda one: -one.level.price):
        held[outline.character_id].append(outline)
    notes = _notes(public, [one.id for outlines in held.values() for one in outlines[:_EFFECTS_SHOWN]])
    return [
        Met(
            who=npc.who,
            portrait=npc.sheet.portrait,
            last_seen=when[seen.number],
            effects=[notes[one.id] for one in held[npc.id] if one.id in notes],
            effect_count=len(held[npc.id]),
        )
        for seen in page
        # An NPC can be hidden, or an action undone, between two of this read's statements.
        if (npc := characters.get(seen.id)) and seen.number in when
    ]


def words_of_effects(table: Table) -> dict[str | None, set[object]]:
    """By character: all that the table can read in their open Effects."""
    outlines = stored_effects.outlines(table.ledger.public)
    wordless = _notes(table.public, [one.id for one in outlines if not one.description])
    words: defaultdict[str | None, set[object]] = defaultdict(set)
    for one in outlines:
        note = wordless.get(one.id)
        words[one.character_id].update(filter(None, (note.opponent, note.goal) if note else [one.description]))
    return words


def _notes(public: Table, effect_ids: Collection[str]) -> dict[str, EffectNote]:
    effects = public.ledger.find(Effect, id=sorted(effect_ids)) if effect_ids else []
    return {view.effect.id: view.note for view in open_effects.views(public, effects)}
