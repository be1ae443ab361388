"""A conflict as the table may see it. A stored NPC's ratings and modifiers never get this far."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from operator import attrgetter

from engine import rules
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import SOMEONE, Who, Words
from engine.records.conflicts import Approach, Conflict, ConflictState, Intent, Participant
from engine.records.events import Undo
from engine.records.rows import Character
from engine.rules import Blow, Level, Outcome, Source, Total
from engine.rules.names import name_key
from engine.store import log


@dataclass(frozen=True)
class ParticipantView:
    """A participant. `approach` is None for a stored NPC; `seat_id` is None for all whom the GM runs."""

    id: str
    who: Who
    side: int
    seat_id: str | None
    approach: Approach | None
    profession: Words | None
    headcount: int
    helper: bool
    ready: bool
    escalated: bool
    goal: Words | None


@dataclass(frozen=True)
class Strike:
    """What one fighter does to another, with `by`'s working unless it is secret."""

    by: ParticipantView
    on: ParticipantView
    working: Total | None
    attack: int
    defence: int
    outcome: Outcome
    at_mercy: bool
    shielded: bool
    complication: Level | None
    advantage: Level | None
    intent: Intent
    description: Words | None

    @property
    def id(self) -> str:
        return f"{self.by.id}-{self.on.id}"

    @property
    def level(self) -> Level | None:
        return {Intent.COMPLICATION: self.complication, Intent.ADVANTAGE: self.advantage}.get(self.intent)

    @property
    def winner(self) -> Who | None:
        return None if self.outcome is Outcome.STALEMATE else (self.by if self.attack > self.defence else self.on).who

    @property
    def holder_and_other(self) -> tuple[ParticipantView, ParticipantView]:
        """Whose sheet the Effect goes on, and their opponent."""
        return (self.by, self.on) if self.intent is Intent.ADVANTAGE else (self.on, self.by)

    @property
    def price(self) -> int:
        return self.level.price if self.level else 0


@dataclass(frozen=True)
class ConflictView:
    """`pairings` is empty until totals show. `stakes` changes when they do. `undo_id` is the action that ended it."""

    id: str
    state: ConflictState
    participants: tuple[ParticipantView, ...]
    pairings: tuple[tuple[Strike, Strike], ...]
    stakes: str = ""
    agreed: frozenset[str] = frozenset()
    subtle: bool = False
    parallel: bool = False
    clashed: bool = False
    narration: Words | None = None
    undo_id: str | None = None
    fighters = property(attrgetter("participants"))  # Its name in the first release.

    @property
    def strikes(self) -> list[Strike]:
        return [strike for pairing in self.pairings for strike in pairing]

    @property
    def deciding(self) -> Strike | None:
        """Results are per pairing, so only a conflict that is one comparison has a verdict of its own."""
        return self.pairings[0][0] if len(self.pairings) == 1 and even(self.pairings[0]) else None

    @property
    def players_only(self) -> bool:
        return all(participant.seat_id for participant in self.participants)

    @property
    def unready(self) -> list[ParticipantView]:
        return [participant for participant in self.participants if not participant.ready]

    @property
    def aimless(self) -> list[ParticipantView]:
        """The first fighter of each side that has stated no goal."""
        stated = {participant.side for participant in self.participants if participant.goal}
        silent = [
            participant
            for participant in self.participants
            if participant.side not in stated and not participant.helper
        ]
        return [
            participant
            for participant in silent
            if participant is next(first for first in silent if first.side == participant.side)
        ]

    @property
    def undecided(self) -> list[ParticipantView]:
        """Between player characters alone: who has yet to agree to these stakes."""
        return [
            participant
            for participant in self.participants
            if not participant.helper and participant.id not in self.agreed
        ]


Fighter = ParticipantView  # Its name in the first release.


def even(pairing: tuple[Strike, Strike]) -> bool:
    """Without gear, one comparison settles both blows."""
    there, back = pairing
    return (there.attack, there.defence) == (back.defence, back.attack)


def sides(view: ConflictView) -> tuple[tuple[Who, ...], ...]:
    order = dict.fromkeys(participant.side for participant in view.participants)
    return tuple(
        tuple(participant.who for participant in view.participants if participant.side == side) for side in order
    )


def view_all(table: Table, conflicts: Sequence[Conflict]) -> list[ConflictView]:
    characters = naming.loaded(table, (key for conflict in conflicts for key in conflict.mentions))
    return [view(conflict, characters) for conflict in conflicts]


def participants_of(table: Table, conflict: Conflict) -> dict[str, ParticipantView]:
    """By id, without the work of pairing them."""
    return {
        participant.id: participant for participant in _participants(conflict, naming.loaded(table, conflict.mentions))
    }


def _participants(conflict: Conflict, characters: Mapping[str, Character]) -> list[ParticipantView]:
    return _numbered(
        [
            _participant(participant, characters.get(participant.character_id or ""))
            for participant in conflict.participants
        ]
    )


def view_of(table: Table, conflict: Conflict) -> ConflictView:
    found = view_all(table, [conflict])[0]
    if conflict.state is not ConflictState.OPEN:
        for last in log.page(table.ledger, 1, secrets=False, edge=conflict.turn + 1):
            if last.action.number == conflict.turn and last.action.undo is Undo.POSSIBLE:
                return replace(found, undo_id=last.action.id)
    return found


def view(conflict: Conflict, characters: Mapping[str, Character]) -> ConflictView:
    participants = conflict.participants
    fighters = _participants(conflict, characters)
    pairings = []
    if conflict.ready:
        for pairing in rules.pairings(
            [participant.contender for participant in participants], parallel=conflict.parallel
        ):
            there, back = (
                _strike(participants, fighters, *pair) for pair in zip(pairing.blows, pairing.totals, strict=True)
            )
            pairings.append((there, back))
    facts = (
        [(participant.id, participant.ready, participant.helper, participant.escalated) for participant in fighters],
        [(strike.attack, strike.defence, strike.intent, strike.level) for pairing in pairings for strike in pairing],
    )
    stakes = hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
    return ConflictView(
        conflict.id,
        conflict.state,
        tuple(fighters),
        tuple(pairings),
        stakes,
        agreed=frozenset(participant.id for participant in participants if participant.agreed == stakes),
        subtle=any(participant.modifiers.subtle for participant in participants),
        parallel=conflict.parallel,
        clashed=conflict.clashed,
        narration=conflict.narration,
    )


def _participant(participant: Participant, character: Character | None) -> ParticipantView:
    player = character if character and not character.npc else None
    secret = participant.character_id is not None and player is None
    return ParticipantView(
        participant.id,
        character.seen_as if character else Who(participant.name) if participant.name else SOMEONE,
        participant.side,
        seat_id=player.seat_id if player else None,
        approach=None if secret else participant.approach,
        profession=participant.approach.profession.name if participant.approach.profession else None,
        headcount=participant.modifiers.headcount,
        helper=participant.helper,
        ready=participant.ready,
        escalated=participant.escalated_in is not None,
        goal=participant.goal,
    )


def _numbered(fighters: list[ParticipantView]) -> list[ParticipantView]:
    """Two guards become Guard and Guard 2."""
    taken: set[str] = set()
    found = []
    for participant in fighters:
        name = participant.who.name
        texts = chain([name.text], (f"{name} {number}" for number in count(2)))
        text = next(text for text in texts if name_key(text) not in taken)
        taken.add(name_key(text))
        found.append(replace(participant, who=replace(participant.who, name=Words(text, name.by))))
    return found


def _strike(participants: Sequence[Participant], fighters: list[ParticipantView], blow: Blow, total: Total) -> Strike:
    by, on = fighters[blow.by], fighters[blow.on]
    said = participants[blow.by].declared(on.id)
    if on.approach is None:
        # An appeal's size is the rating of the NPC's Core Value: show that there is one, but not the number.
        total = replace(
            total, bonuses=tuple((source, 0 if source is Source.APPEAL else size) for source, size in total.bonuses)
        )
    working = total if by.approach else None
    return Strike(
        by,
        on,
        working,
        blow.attack,
        blow.defence,
        blow.outcome,
        blow.at_mercy,
        blow.shielding > 0 and on.approach is not None,
        blow.complication,
        blow.advantage,
        said.intent,
        said.description,
    )
