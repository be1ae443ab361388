"""The events that name an NPC while the GM tidies up, and not because the table saw them."""

from engine.records import events
from engine.records.events.downtime import TimePassed

OFFSTAGE = (
    events.EffectChanged,
    events.EffectsCleared,
    events.EffectsRevealed,
    events.FilledIn,
    events.Described,
    TimePassed,
)
