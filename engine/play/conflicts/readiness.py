"""By post, each player says that they are ready at their own stakes, and the GM is asked before resolving sooner."""

from collections.abc import Container
from dataclasses import replace

from engine.play.conflicts import recording, stakes
from engine.play.conflicts.recording import Updated, load_open, pressed_for
from engine.play.conflicts.view import ConflictView, ParticipantView, view_of
from engine.play.runner import action
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, Participant
from engine.records.events import Step
from engine.rules.refusals import NotAllowed, NotNow

_CHANGED_BY_THE_FORM = (
    "\nYour **Effects that count** changed the stakes since they pressed **Ready**. "
    "To ask them again, count those Effects behind the card's **More**."
)


def accepting(view: ConflictView, participant: Participant) -> Participant:
    """The participant, ready for as long as their own stakes stay as they are in `view`."""
    return replace(participant, accepted=stakes.of_one(view, participant.id))


def _spoken_for(table: Table, conflict: Conflict, participant_id: str) -> list[Participant]:
    """The participant that the press names, or else all of the presser's own."""
    if participant_id:
        return [pressed_for(table, conflict, participant_id)]
    own = [one for one in conflict.participants if table.owns(recording.character_of(table, one))]
    if not own:
        raise NotAllowed("**Ready** is for the players in this conflict. The GM ends it with **Resolve**.")
    return own


@action
def ready(table: Table, conflict_id: str, participant_id: str, seen: str) -> Updated:
    """`seen` are the stakes on the card that was pressed. A button that is on no card has none."""
    conflict = load_open(table, conflict_id)
    own = [participant for participant in _spoken_for(table, conflict, participant_id) if not participant.helper]
    if not own:
        raise NotNow("A helper has no stakes, so nobody is waiting for you.")
    if not conflict.ready:
        raise NotNow("Totals come first: someone has yet to choose an **Approach**.")
    if not seen:
        raise recording.StakesChanged(view_of(table, conflict), "Here are the stakes.")
    view = recording.at_stakes(table, conflict, seen)
    changed = conflict.with_participant(*(accepting(view, participant) for participant in own))
    return recording.record_step(table, changed, Step.READY, own[0])


def _names(participants: list[ParticipantView]) -> str:
    return ", ".join(str(participant.who) for participant in participants)


def ask_unless_all_ready(table: Table, view: ConflictView, were_ready: Container[str] = ()) -> None:
    """Nobody waits for a player who is away, nor for the GM's own character.

    `were_ready` has the participants who were so before the GM's form counted other Effects.
    """
    others = [one for one in view.considering if not (table.me and one.seat_id == table.me.id)]
    awaited, away = [one for one in others if not one.away], [one for one in others if one.away]
    if awaited:
        template = "Not ready at these stakes: {}." + ("\nAway, and not waited for: {}." if away else "")
        if any(one.id in were_ready for one in awaited):
            template += _CHANGED_BY_THE_FORM
        ask(table.caller, AskFirst(template, _names(awaited), _names(away), answers={"Resolve anyway": {}}))
