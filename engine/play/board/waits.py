"""What the game is waiting for, and from whom."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play.conflicts.waits import in_conflict
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.play.shared.waits import Need, Wait
from engine.records.base import Words
from engine.records.conflicts import Conflict
from engine.records.rows import Fate, Offer, Peril
from engine.records.subjects import Shown, Subject
from engine.store import cards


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
