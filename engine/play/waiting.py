"""What the game is waiting for, and from whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.play.conflicts.view import choosing, participants_of, view_of
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import Who, Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.rows import Fate, Offer, Peril
from engine.records.subjects import Posted, Shown, Subject
from engine.store import cards


class Need(Enum):
    APPROACH = auto()
    RESOLVE = auto()
    ANSWER = auto()
    SAVE = auto()


@dataclass(frozen=True)
class Wait:
    """No `seat_id` means the GM. `part` is the participant or character, and `about` the opponents, offer or hazard.

    `card` is the thing's live card, and `offer` the Bad Luck to be answered.
    """

    need: Need
    subject: Subject
    seat_id: str | None
    who: Who | None
    part: str
    about: tuple[Who | Words, ...]
    card: Posted | None = None
    offer: Offer | None = None


def in_conflict(table: Table, conflict: Conflict) -> list[Wait]:
    if conflict.state is not ConflictState.OPEN:
        return []
    subject, everyone = Subject(Shown.CONFLICT, conflict.id), participants_of(table, conflict).values()
    need, awaited = Need.APPROACH, choosing(everyone)
    if not awaited:
        need = Need.RESOLVE
        if not all(participant.seat_id for participant in everyone):
            return [Wait(need, subject, None, None, "", tuple(participant.who for participant in everyone))]
        awaited = view_of(table, conflict).undecided
    return [
        Wait(
            need,
            subject,
            own.seat_id,
            own.who,
            own.id,
            tuple(other.who for other in everyone if other.side != own.side),
        )
        for own in awaited
    ]


def in_game(table: Table, conflicts: Sequence[Conflict], *, linked: bool = True) -> list[Wait]:
    """In this session's cutscenes and offers, and in these conflicts: the most pressing first."""
    session, ledger, playing = table.session, table.ledger, {character.id: character for character in table.characters}
    asked: list[tuple[Need, Subject, str, Words, Offer | None]] = []
    if session:
        for peril in ledger.find(Peril, session=session.number, fate=Fate.IN_PERIL):
            asked.append(
                (Need.SAVE, Subject(Shown.CUTSCENE, peril.cutscene_id), peril.character_id, peril.hazard, None)
            )
        for offer in ledger.find(Offer, session=session.number, open=True):
            asked.append((Need.ANSWER, Subject(Shown.OFFER, offer.id), offer.character_id, offer.description, offer))
    found = [
        Wait(need, subject, character.seat_id, character.who, character.id, (words,), offer=bad_luck)
        for need, subject, character_id, words, bad_luck in asked
        if (character := playing.get(character_id))
    ]
    naming.loaded(table, (key for conflict in conflicts for key in conflict.mentions))
    found += [wait for conflict in conflicts for wait in in_conflict(table, conflict)]
    live = cards.newest(cards.standing(ledger)) if found and linked else {}
    return [replace(wait, card=live.get(wait.subject)) for wait in found]


def users(table: Table, waits: Sequence[Wait]) -> tuple[int, ...]:
    """The Discord ids of those waited for, but for the caller."""
    seat_ids = {wait.seat_id for wait in waits}
    awaited = (seat.user_id for seat in table.seats if seat.id in seat_ids or (seat.gm and None in seat_ids))
    return tuple(user_id for user_id in awaited if user_id and user_id != table.caller.person.user_id)
