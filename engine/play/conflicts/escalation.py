"""Paying Reserve to escalate, and getting it back."""

from dataclasses import replace

from engine.play.conflicts.recording import character_of
from engine.play.shared import purses
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, Participant
from engine.rules.conflict import check_escalation
from engine.rules.refusals import NotNow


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


def refund(table: Table, participant: Participant) -> None:
    """Only Reserve paid in this session comes back, since each new session refills it anyway."""
    session, character = table.session, character_of(table, participant)
    if session and character and participant.escalated_in == session.number:
        if participant.bonus_for:
            purses.refund_bonus_reserve(table, character)
        else:
            purses.give_reserve(table, character, 1)
