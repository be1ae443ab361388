"""A conflict's story: its title, who wanted what, whose goal was reached, and who suffered what."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play import limits
from engine.play.conflicts import recording
from engine.play.conflicts.recording import Updated, load_open, reworded
from engine.play.conflicts.view import ConflictView, participants_of, private_view, story_of, view_all, view_of
from engine.play.runner import action, query
from engine.play.shared.table import Table
from engine.records.base import Who, parts, with_parts
from engine.records.conflicts import Conflict
from engine.records.events import ConflictResolved, ConflictRetold, Step
from engine.rules.refusals import NotAllowed, NotNow


def up_to_date(table: Table, logged: Sequence[ConflictResolved]) -> list[ConflictResolved]:
    """These events, with whatever was retitled, described or changed after them. None of them may have been undone."""
    ids = [event.conflict_id for event in logged if event.conflict_id]
    # With the state in the query, SQLite would read every resolved conflict of the game. Others have no story.
    conflicts = table.ledger.public.find(Conflict, id=ids) if ids else []
    now = {view.id: view.story for view in view_all(table, conflicts)}
    return [_named_as_in(event, now.get(event.conflict_id or "") or event) for event in logged]


def _named_as_in(logged: ConflictResolved, story: ConflictResolved) -> ConflictResolved:
    """The events around it name characters as they were called at the time, so this does too."""
    then = {who.id: who for who in parts(logged, Who) if who.id}
    return with_parts(story, Who, lambda who: then.get(who.id or "", who))


def sides_reached(conflict: Conflict, chosen: Sequence[int] | None) -> tuple[int, ...] | None:
    if chosen is None:
        return None
    if not set(chosen) <= set(conflict.sides):
        raise NotNow("The sides have changed since the form opened. Choose again whose goal was reached.")
    return tuple(side for side in conflict.sides if side in chosen)


def _to_title(table: Table, conflict_id: str) -> Conflict:
    conflict, me = load_open(table, conflict_id), table.me
    in_it = me and any(shown.seat_id == me.id for shown in participants_of(table, conflict).values())
    if not (table.is_gm or in_it):
        raise NotAllowed("Only those in this conflict, or the GM, can give it a title.")
    return conflict


@query
def to_retitle(table: Table, conflict_id: str) -> ConflictView:
    return view_of(table, _to_title(table, conflict_id))


@action
def retitle(table: Table, conflict_id: str, title: str) -> Updated:
    conflict = _to_title(table, conflict_id)
    words = reworded(table, conflict.title, title, "title", limits.TITLE)
    return recording.record_step(table, replace(conflict, title=words), Step.TITLED)


def _to_retell(table: Table, conflict_id: str) -> Conflict:
    table.require_gm("change how a conflict ended")
    return recording.load_resolved(table, conflict_id)


@query
def to_retell(table: Table, conflict_id: str) -> ConflictView:
    return private_view(table, _to_retell(table, conflict_id))


@action
def retell(table: Table, conflict_id: str, title: str, reached: Sequence[int] | None, narration: str) -> Updated:
    """Change a resolved conflict's words. Its totals and Effects stay as they are."""
    before = _to_retell(table, conflict_id)
    conflict = replace(
        before,
        title=reworded(table, before.title, title, "title", limits.TITLE),
        reached=sides_reached(before, reached),
        narration=reworded(table, before.narration, narration, "narration", limits.NARRATION),
    )
    if conflict == before:
        raise NotNow("That is how it stands already, so nothing changed.")
    told = replace(story_of(conflict, view_of(table, conflict)), consequences=())
    return recording.record(table, conflict, ConflictRetold(told))
