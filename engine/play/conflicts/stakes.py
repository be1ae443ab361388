"""Digests of a conflict's stakes, which show whether they have changed, and who is winning.

The digests are on buttons and in exports, so they are made of public facts alone.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence

from engine.play.conflicts.view_types import ConflictView, Pairing, ParticipantView
from engine.rules import Outcome


def _digest(facts: object, length: int = 12) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:length]


def of_all(participants: Sequence[ParticipantView], pairings: Sequence[Pairing]) -> str:
    """The first release's buttons carry only the first of the three parts, so that one must stay as it is."""
    strikes = [strike for pairing in pairings for strike in pairing]
    roles = [(shown.id, shown.ready, shown.helper, shown.escalated) for shown in participants]
    blows = [(strike.attack, strike.defence, strike.intent, strike.level) for strike in strikes]
    words = [str(strike.description) for strike in strikes]
    aims = [(str(shown.goal), str(shown.profession)) for shown in participants]
    return f"{_digest((roles, blows))}.{_digest(words, 5)}.{_digest(aims, 5)}"


def of_one(view: ConflictView, participant_id: str) -> str:
    """Only what touches this participant: the totals, Effects and goals in their own pairings."""
    strikes = [strike for pairing in view.pairings_of(view.participant(participant_id)) for strike in pairing]
    numbers = [(strike.attack, strike.defence, strike.intent.value, strike.price) for strike in strikes]
    words = [(str(strike.description), str(strike.by.goal), str(strike.by.profession)) for strike in strikes]
    return _digest((numbers, words))


def _wins_and_losses(view: ConflictView) -> tuple[Counter[int], Counter[int]]:
    """How many comparisons each side wins, and how many it loses."""
    wins, losses = Counter[int](), Counter[int]()
    for strike in view.strikes:
        if strike.outcome is not Outcome.STALEMATE:
            winner, loser = (strike.by, strike.on) if strike.attack > strike.defence else (strike.on, strike.by)
            wins[winner.side] += 1
            losses[loser.side] += 1
    return wins, losses


def plainly_reached(view: ConflictView) -> tuple[int, ...] | None:
    """Whose goal the totals say was reached: that of the only side that wins something and loses nothing."""
    wins, losses = _wins_and_losses(view)
    unbeaten = tuple(side for side in wins if not losses[side])
    return unbeaten if len(unbeaten) == 1 else None


def winning(view: ConflictView) -> str:
    """What a narration depends on: which sides win more than they lose and, in a duel, how clearly."""
    wins, losses = _wins_and_losses(view)
    verdict = view.deciding.outcome.name if view.deciding else ""
    return _digest((sorted(wins - losses), plainly_reached(view), verdict))
