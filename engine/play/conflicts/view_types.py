"""What a conflict's card is drawn from. `view` builds these."""

from dataclasses import dataclass
from operator import attrgetter

from engine.records.base import Who, Words
from engine.records.conflicts import Approach, ConflictState, Counted, Intent
from engine.records.events import ConflictResolved
from engine.rules import Level, Outcome, Total


@dataclass(frozen=True)
class ParticipantView:
    """A participant. `approach` is None where it is secret; `seat_id` is None for all whom the GM runs."""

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
    stored_npc: bool = False
    team: bool = False
    # The Effects that count for or against them, without any that are secret.
    counted: tuple[Counted, ...] = ()
    # True while their goal has clashed and they have given no new one.
    needs_goal: bool = False
    # True if their player is away.
    away: bool = False
    # True if the table sees this conflict, and knows them only as "Someone".
    someone: bool = False


@dataclass(frozen=True)
class Strike:
    """What one participant does to another, with `by`'s working unless it is secret."""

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
    """A conflict as someone may see it. `pairings` is empty until totals show."""

    id: str
    state: ConflictState
    participants: tuple[ParticipantView, ...]
    pairings: tuple[tuple[Strike, Strike], ...]
    # A digest in three parts, which change with the numbers, with the declared words, and with goals and approaches.
    stakes: str = ""
    # Among players alone, the participants who have pressed Resolve at these stakes.
    agreed: frozenset[str] = frozenset()
    subtle: bool = False
    parallel: bool = False
    clashed: bool = False
    narration: Words | None = None
    # Once it has ended, the last action on it, if that can be undone.
    undo_id: str | None = None
    # True if it is open because its resolving was undone.
    mending: bool = False
    # True if this view has what only a GM may see.
    secret: bool = False
    title: Words | None = None
    # The sides whose goal was reached, as in `Conflict`.
    reached: tuple[int, ...] | None = None
    # Once it is resolved, how it ended.
    story: ConflictResolved | None = None
    # True if the table doesn't know of this conflict at all.
    gm_only: bool = False
    by_post: bool = False
    # The ids of the GMs' seats.
    gms: frozenset[str] = frozenset()
    # The participants who have pressed Ready at their present stakes.
    accepted: frozenset[str] = frozenset()
    fighters = property(attrgetter("participants"))  # Its name in the first release.

    def participant(self, participant_id: str) -> ParticipantView:
        return next(participant for participant in self.participants if participant.id == participant_id)

    def pairings_of(self, participant: ParticipantView) -> list[tuple[Strike, Strike]]:
        """Each has the participant's own strike first."""
        both_ways = [*((back, there) for there, back in self.pairings), *self.pairings]
        return [pairing for pairing in both_ways if pairing[0].by.id == participant.id]

    @property
    def effects_at_stake(self) -> str:
        """The part of `stakes` that the GM's form depends on."""
        return self.stakes.rpartition(".")[0]

    @property
    def by_side(self) -> list[list[ParticipantView]]:
        order = dict.fromkeys(participant.side for participant in self.participants)
        return [[participant for participant in self.participants if participant.side == side] for side in order]

    @property
    def opposed(self) -> list[ParticipantView]:
        """All but those who only help."""
        return [participant for participant in self.participants if not participant.helper]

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
        """Those who have no approach yet."""
        return [participant for participant in self.participants if not participant.ready]

    @property
    def aimless(self) -> list[ParticipantView]:
        """The first of each side that has stated no goal."""
        stated = {participant.side for participant in self.participants if participant.goal}
        firsts = {participant.side: participant for participant in reversed(self.opposed)}
        return [first for first in self.opposed if first.side not in stated and first is firsts[first.side]]

    @property
    def undecided(self) -> list[ParticipantView]:
        """Those who have yet to agree to these stakes, in a conflict among players alone."""
        return [participant for participant in self.opposed if participant.id not in self.agreed]

    @property
    def considering(self) -> list[ParticipantView]:
        """By post, the players' characters who have stakes and haven't pressed Ready at them."""
        asked = self.opposed if self.by_post else []
        return [participant for participant in asked if participant.seat_id and participant.id not in self.accepted]


Pairing = tuple[Strike, Strike]


def even(pairing: tuple[Strike, Strike]) -> bool:
    """Without gear, one comparison settles both blows."""
    there, back = pairing
    return (there.attack, there.defence) == (back.defence, back.attack)
