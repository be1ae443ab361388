"""A resolved conflict's story: who wanted what, whose goal was reached, and who suffered what."""

from collections.abc import Iterable, Sequence

from engine.play.conflicts.view import ConflictView, Strike, sides, view_all
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import ConflictResolved, Consequence, Verdict


def consequences(strikes: Iterable[Strike]) -> tuple[Consequence, ...]:
    return tuple(
        Consequence(
            by=strike.by.who,
            on=strike.on.who,
            intent=strike.intent,
            level=strike.level,
            profession=strike.by.profession,
            description=strike.description,
        )
        for strike in strikes
        if strike.level
    )


def of(conflict: Conflict, view: ConflictView) -> ConflictResolved:
    deciding = view.deciding
    result = ConflictResolved(
        sides=sides(view),
        verdict=Verdict[deciding.outcome.name] if deciding else Verdict.NONE,
        winner=deciding.winner if deciding else None,
        consequences=consequences(view.strikes),
        narration=conflict.narration,
    )
    return result.with_story_of(conflict)


def up_to_date(table: Table, logged: Sequence[ConflictResolved]) -> list[ConflictResolved]:
    """These events, with whatever was retitled, described or changed after them. None of them may have been undone."""
    ids = [event.conflict_id for event in logged if event.conflict_id]
    conflicts = table.ledger.public.find(Conflict, id=ids, state=ConflictState.RESOLVED) if ids else []
    views = view_all(table, conflicts)
    now = {conflict.id: of(conflict, view) for conflict, view in zip(conflicts, views, strict=True)}
    return [now.get(event.conflict_id or "", event) for event in logged]
