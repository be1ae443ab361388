"""The next round of a resolved conflict: a new conflict with the same sides, approaches and goals."""

from dataclasses import replace

from engine.play.conflicts import counting, recording
from engine.play.conflicts.approaches import choose, picks_of
from engine.play.conflicts.recording import Updated, character_of
from engine.play.conflicts.view import participants_of, sides, view_of
from engine.play.runner import action
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.base import new_id
from engine.records.conflicts import Approach, Conflict, ConflictState, Participant, Pick
from engine.records.events import ConflictOpened
from engine.records.rows import Character
from engine.rules.refusals import NotAllowed, NotNow


def _check_may_continue(table: Table, last: Conflict) -> None:
    """With a stored NPC's total showing at once, a player could neither cancel the round nor change approach."""
    everyone, me = participants_of(table, last).values(), table.me
    if not (table.is_gm or (me and any(shown.seat_id == me.id for shown in everyone))):
        raise NotAllowed("Only those in this conflict, or the GM, can begin its next round.")
    if any(shown.stored_npc for shown in everyone):
        table.require_gm("begin another round with a stored NPC")
    if table.ledger.with_secrets.find(Conflict, follows_id=last.id, state=[ConflictState.OPEN, ConflictState.RESOLVED]):
        raise NotNow("That conflict has its next round already. Go on from that one's card.")


def _still_here(table: Table, last: Conflict) -> list[Participant]:
    """Those who haven't been retired or deleted since."""
    staying, gone = [], []
    for participant in last.participants:
        character = character_of(table, participant)
        if participant.character_id is None or (character and not character.retired):
            staying.append(participant)
        else:
            gone.append(character.name if character else "a deleted NPC")
    if len({participant.side for participant in staying if not participant.helper}) < 2:
        raise NotNow("Without {} there is only one side. Open a new conflict with `/conflict`.", ", ".join(gone))
    if gone:
        ask(table.caller, AskFirst("The next round would go on without {}.", ", ".join(gone)))
    return staying


def _as_the_sheet_has_it(character: Character | None, old: Approach) -> Approach:
    """Scores that were given by hand stay. If a named one has left the sheet, the approach is to be chosen again."""
    if character is None or old.scores is None:
        return old
    now = choose(character, picks_of(character.sheet, old))

    def renewed(was: Pick | None, found: Pick | None) -> Pick | None:
        return found if was and was.name else was

    return replace(
        now,
        core_value=renewed(old.core_value, now.core_value),
        profession=renewed(old.profession, now.profession),
        capability=renewed(old.capability, now.capability),
    )


def _afresh(table: Table, old: Participant) -> Participant:
    """Escalation, declarations and readiness belong to one round."""
    return Participant(
        id=new_id(),
        side=old.side,
        character_id=old.character_id,
        name=old.name,
        approach=_as_the_sheet_has_it(character_of(table, old), old.approach),
        modifiers=old.modifiers,
        goal=old.goal,
        helper=old.helper,
        counted=old.counted,
        team=old.team,
    )


@action
def next_round(table: Table, conflict_id: str) -> Updated:
    last = recording.load_resolved(table, conflict_id)
    _check_may_continue(table, last)
    table.require_session()
    table.ledger.rely_on(last)
    conflict = Conflict(
        id=new_id(),
        turn=table.ledger.turn,
        opened_by=table.sit(table.caller.person).id,
        participants=tuple(_afresh(table, participant) for participant in _still_here(table, last)),
        parallel=last.parallel,
        title=last.title,
        secret=last.secret,
        follows_id=last.id,
    )
    conflict = counting.fixed(table, conflict)
    return recording.record(table, conflict, ConflictOpened(sides(view_of(table, conflict)), conflict.title))
