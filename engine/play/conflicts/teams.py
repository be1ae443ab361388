"""Fighting as one team, only helping, and a helper's leaving."""

from dataclasses import replace

from engine.play.conflicts import lineup, recording
from engine.play.conflicts.recording import Updated, load_open, pressed_for
from engine.play.conflicts.view import participants_of
from engine.play.runner import action
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, Participant
from engine.records.events import Step
from engine.rules.refusals import NotNow


def with_roles(table: Table, conflict: Conflict, changed: list[Participant]) -> Conflict:
    """The conflict with these members of one side in their new roles, if the caller may change them."""
    shown, side = participants_of(table, conflict), conflict.side(changed[0].side)
    if any(member.helper and member.escalated_in is not None for member in changed):
        raise NotNow("Someone who has escalated can't step back to helping.")
    if any(not shown[member.id].seat_id for member in changed):
        table.require_gm("change an NPC's part")
    if any(recording.is_locked(table, conflict, member) for member in side):
        table.require_gm("change who fights once an NPC's total has shown")
    conflict = conflict.with_participant(*changed)
    if all(member.helper for member in conflict.side(changed[0].side)):
        raise NotNow("That would leave nobody on this side to help.")
    return conflict


@action
def fight_as_one(table: Table, conflict_id: str, participant_id: str) -> Updated:
    """The participant for whom it is pressed leads the team."""
    conflict = load_open(table, conflict_id)
    lead = pressed_for(table, conflict, participant_id, lambda _: False)
    side = conflict.side(lead.side)
    if len(side) < 2:
        raise NotNow("A team takes two or more on a side. Others can **Join** first.")
    return recording.record_step(table, with_roles(table, conflict, lineup.as_team(side, lead)), Step.TEAM, lead)


@action
def split(table: Table, conflict_id: str, participant_id: str) -> Updated:
    conflict = load_open(table, conflict_id)
    member = pressed_for(
        table, conflict, participant_id, lambda participant: participant.team and not participant.helper
    )
    team = [replace(mate, team=False, helper=False) for mate in conflict.side(member.side) if mate.team]
    if not team:
        raise NotNow("That side isn't fighting as a team.")
    return recording.record_step(table, with_roles(table, conflict, team), Step.SPLIT, member)


@action
def only_help(table: Table, conflict_id: str, participant_id: str) -> Updated:
    conflict = load_open(table, conflict_id)
    helper = replace(pressed_for(table, conflict, participant_id, lambda _: False), helper=True)
    return recording.record_step(table, with_roles(table, conflict, [helper]), Step.HELPS, helper)


@action
def leave(table: Table, conflict_id: str, participant_id: str) -> Updated:
    """A helper may have been brought in unasked, and so can leave at any time."""
    conflict = load_open(table, conflict_id)
    helper = pressed_for(table, conflict, participant_id, lambda participant: participant.helper)
    if not helper.helper:
        raise NotNow("Only a helper can leave. Press **More** and then **Only help**, or ask the GM.")
    conflict = replace(conflict, participants=tuple(one for one in conflict.participants if one.id != helper.id))
    if len(rest := conflict.side(helper.side)) == 1:
        conflict = conflict.with_participant(replace(rest[0], team=False))
    return recording.record_step(table, conflict, Step.WITHDREW, helper)
