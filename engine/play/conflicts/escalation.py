"""Paying Reserve to escalate, and getting it back."""

from dataclasses import replace

from engine.play.conflicts.recording import character_of
from engine.play.conflicts.view import view_of
from engine.play.shared import purses
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, Participant
from engine.rules.conflict import check_escalation
from engine.rules.refusals import NotNow

_IN_VAIN = "Escalating costs 1 Reserve, and at these stakes no opponent would suffer more."
_AND_HARMFUL = " Only the side that escalates would."


def pay(table: Table, conflict: Conflict, participant: Participant) -> Conflict:
    session = table.require_session()
    if any(other.side == participant.side and other.escalated_in is not None for other in conflict.participants):
        raise NotNow("That side has escalated already, and each side can do so once.")
    if participant.helper or not participant.ready or participant.approach.core_value is None:
        raise NotNow(
            "Escalating takes the Core Value in use, so choose an **Approach** first. A helper can't escalate."
        )
    check_escalation(participant.approach.core_value.score)
    profession, bonus_for = participant.approach.profession, None
    if character := character_of(table, participant):
        _, bonus_for = purses.pay_reserve(table, character, str(profession.name or "") if profession else "")
    return conflict.with_participant(replace(participant, escalated_in=session.number, bonus_for=bonus_for))


def ask_if_in_vain(table: Table, before: Conflict, after: Conflict, side: int) -> None:
    """Critical is the worst, nothing stays nothing, and an Advantage isn't raised, so it may gain the side nothing."""
    if not (before.ready and table.caller.ask_first):
        return
    strikes = zip(view_of(table, before).strikes, view_of(table, after).strikes, strict=True)
    worse_off = {new.on.side for old, new in strikes if new.price > old.price}
    if worse_off <= {side}:
        ask(table.caller, AskFirst(_IN_VAIN + (_AND_HARMFUL if worse_off else ""), answers={"Escalate anyway": {}}))


def refund(table: Table, participant: Participant) -> None:
    """Only Reserve paid in this session comes back, since each new session refills it anyway."""
    session, character = table.session, character_of(table, participant)
    if session and character and participant.escalated_in == session.number:
        if participant.bonus_for:
            purses.refund_bonus_reserve(table, character)
        else:
            purses.give_reserve(table, character, 1)
