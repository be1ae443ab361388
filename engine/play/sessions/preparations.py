"""What a GM has ready in private, for a reminder as a session starts."""

from dataclasses import dataclass

from engine.play.plots.finding import UNFINISHED
from engine.play.runner import query
from engine.play.shared.table import Table
from engine.records.events import Noted
from engine.records.prepared_conflicts import PreparedConflict
from engine.records.rows import Effect, EffectState, Plot
from engine.store import log

_MOST_NOTES = 200


@dataclass(frozen=True)
class Preparations:
    """`notes` are the caller's private ones since the previous session began."""

    notes: int
    conflicts: int
    plots: int
    effects: int


@query
def for_session(table: Table, number: int) -> Preparations:
    table.require_gm("see what is prepared")
    ledger = table.ledger
    recent = log.page(ledger, _MOST_NOTES, session=number - 1, only_notes=True) + log.before_session(ledger, number)
    private = [entry.action.event for entry in recent if entry.action.private and not entry.undone]
    return Preparations(
        notes=sum(isinstance(event, Noted) and event.has_words for event in private),
        conflicts=ledger.count(PreparedConflict),
        plots=ledger.count(Plot, state=UNFINISHED, hidden=True),
        effects=ledger.count(Effect, state=EffectState.OPEN, secret=True),
    )
