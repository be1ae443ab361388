"""The secret Effects that a public action ended or stepped down. Its event leaves them out, and only GMs are told."""

from collections import Counter
from dataclasses import dataclass

from engine.play.shared import open_effects
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.base import parts
from engine.records.events import EffectNote, EffectsCleared
from engine.records.events.downtime import TimePassed
from engine.records.rows import Effect, EffectState
from engine.store import log


@dataclass(frozen=True)
class SecretChange:
    """An Effect that has not `ended` has stepped down, and its `note` has the new level."""

    note: EffectNote
    ended: bool


def made_by(table: Table, action: Action) -> list[SecretChange]:
    """They are found among the rows that are kept for undo, so an import or an erasure leaves none."""
    if action.secret or not (table.is_gm and isinstance(action.event, TimePassed | EffectsCleared)):
        return []
    told = Counter(
        (note.on.id if note.on else None, note.kind, note.level, note.description)
        for note in parts(action.event, EffectNote)
    )
    changed = [change.after for change in log.changes(table.ledger, action) if isinstance(change.after, Effect)]
    untold = []
    # An NPC may have been revealed since, so only the event can say what the table was told.
    for effect in changed:
        key = effect.character_id, effect.kind, effect.level, effect.description
        if told[key] and not effect.secret:
            told[key] -= 1
        else:
            untold.append(effect)
    return [
        SecretChange(note=view.note, ended=view.effect.state is not EffectState.OPEN)
        for view in open_effects.views(table, untold)
        # The Effect of an NPC who has since been deleted would read as the world's.
        if view.note.on or not view.effect.character_id
    ]
