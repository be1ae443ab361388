"""A conflict as it is kept between clicks."""

from dataclasses import dataclass, replace
from enum import StrEnum

from pydantic import AwareDatetime

from engine.records.base import Id, OwnText, Row, Words
from engine.records.declarations import Ceiling, Index, Public, Stored
from engine.rules import Contender, Kind, Modifiers, Scores


@dataclass(frozen=True, slots=True)
class Pick:
    """A score copied from a sheet, or given as a bare number."""

    score: int
    name: Words | None = None


@dataclass(frozen=True, slots=True)
class Approach:
    """The three scores that a participant uses. A `reopened` approach is chosen again, and its form shows these."""

    core_value: Pick | None = None
    profession: Pick | None = None
    capability: Pick | None = None
    competitive_advantage: bool = False
    reopened: bool = False

    @classmethod
    def of(cls, scores: Scores) -> "Approach":
        return cls(Pick(scores.core_value), Pick(scores.profession), Pick(scores.capability))

    @property
    def scores(self) -> Scores | None:
        if self.core_value and self.profession and self.capability and not self.reopened:
            return Scores(self.core_value.score, self.profession.score, self.capability.score)
        return None


class Intent(StrEnum):
    COMPLICATION = "complication"
    ADVANTAGE = "advantage"
    NOTHING = "nothing"


@dataclass(frozen=True, slots=True)
class Declaration:
    """What a participant means to do to one opponent. Once resolved, `effect_id` is the Effect that came of it."""

    against: Id
    intent: Intent
    description: Words | None = None
    effect_id: Id | None = None


@dataclass(frozen=True, slots=True)
class Counted:
    """An Effect that the GM counts for a participant (an Advantage) or against them (a Complication).

    While the conflict is open, `name` and `secret` are read afresh from the Effect. A resolved conflict keeps these.
    """

    effect_id: Id
    kind: Kind
    name: Words | None
    # True for an Advantage that counts 2.
    double: bool = False
    secret: bool = False

    @property
    def size(self) -> int:
        """What it adds to the Profession."""
        return -1 if self.kind is Kind.COMPLICATION else 2 if self.double else 1


@dataclass(frozen=True, slots=True)
class Participant:
    """A character, or an improvised opponent with only a `name`."""

    id: Id
    side: int
    character_id: Id | None = None
    name: Words | None = None
    approach: Approach = Approach()
    modifiers: Modifiers = Modifiers()
    goal: Words | None = None
    helper: bool = False
    # True once totals have shown with this approach.
    locked: bool = False
    # The number of the session in which they escalated.
    escalated_in: int | None = None
    declarations: tuple[Declaration, ...] = ()
    # Among players alone, a digest of the stakes at which they pressed Resolve.
    agreed: OwnText = ""
    counted: tuple[Counted, ...] = ()
    # True if their side fights as one.
    team: bool = False
    # True once the GM has resolved the conflict. It stays true if that is undone.
    ruled: bool = False
    # The Profession whose Bonus Reserve paid for escalating.
    bonus_for: Words | None = None
    # By post, a digest of their own stakes when they pressed Ready.
    accepted: OwnText = ""
    # True from the GM's call of Clashing goals until they give a new goal.
    clashed: bool = False

    @property
    def ready(self) -> bool:
        """Whether they have an approach, or need none."""
        return self.helper or self.approach.scores is not None

    def declared(self, against: str) -> Declaration:
        """What isn't declared is a Complication."""
        return next(
            (declaration for declaration in self.declarations if declaration.against == against),
            Declaration(against, Intent.COMPLICATION),
        )

    def aiming(self, goal: Words | None) -> "Participant":
        """A new goal settles a clash."""
        return replace(self, goal=goal, clashed=self.clashed and goal is None)

    def declaring(self, new: Declaration) -> "Participant":
        others = (declaration for declaration in self.declarations if declaration.against != new.against)
        return replace(self, declarations=(*others, new))

    @property
    def contender(self) -> Contender:
        scores = None if self.helper else self.approach.scores
        edge = self.modifiers.competitive_advantage or self.approach.competitive_advantage
        escalates = self.escalated_in is not None and scores is not None
        modifiers = replace(
            self.modifiers,
            competitive_advantage=edge,
            advantages=sum(effect.size for effect in self.counted if effect.kind is Kind.ADVANTAGE),
            complications=sum(effect.kind is Kind.COMPLICATION for effect in self.counted),
        )
        return Contender(self.side, scores, modifiers, escalates)


class ConflictState(StrEnum):
    OPEN = "open"
    RESOLVED = "resolved"
    CANCELLED = "cancelled"


OPEN_CONFLICTS = Ceiling(
    50,
    "open conflicts",
    "`/status` calls them up, to resolve or cancel.",
    where={"state": [ConflictState.OPEN]},
    import_factor=2,
)


@dataclass(frozen=True, slots=True)
class Conflict(Row):
    """One conflict. `turn` is the action that opened it or, once it has ended, the last action on it."""

    STORED = Stored("conflict", indexes=(Index("ix_conflict_state", ("state", "turn")),))
    # A stored NPC's scores are in it.
    PUBLIC = Public(unless="secret", partly=True)
    CEILINGS = (OPEN_CONFLICTS,)
    REFERENCES = {"opened_by": "Seat", "follows_id": None}
    id: Id
    turn: int
    opened_by: Id
    participants: tuple[Participant, ...]
    state: ConflictState = ConflictState.OPEN
    parallel: bool = False
    # Only earlier releases set this. They didn't note whose goals had clashed.
    clashed: bool = False
    narration: Words | None = None
    nudged_at: AwareDatetime | None = None
    title: Words | None = None
    # True if it opened with only hidden NPCs in it, and the table hasn't been shown it since.
    secret: bool = False
    # The sides whose goal was reached. It is empty for nobody's, and None if that hasn't been said.
    reached: tuple[int, ...] | None = None
    # A digest of who was winning when the GM last wrote `narration` and `reached`.
    narrated_for: OwnText = ""
    # The conflict of which this is the next round.
    follows_id: Id | None = None
    # False for one that was resolved when a larger Infrastructure could still be outnumbered. It keeps that result.
    matches_numbers: bool = False

    @property
    def mentions(self) -> tuple[str, ...]:
        return tuple(participant.character_id for participant in self.participants if participant.character_id)

    @property
    def ready(self) -> bool:
        """Whether totals can show: two sides, and every approach chosen."""
        sides = {participant.side for participant in self.participants if not participant.helper}
        return len(sides) > 1 and all(participant.ready for participant in self.participants)

    @property
    def sides(self) -> list[int]:
        """The sides' numbers, in the order in which cards and events list them."""
        return list(dict.fromkeys(participant.side for participant in self.participants))

    def participant(self, participant_id: str) -> Participant:
        return next(participant for participant in self.participants if participant.id == participant_id)

    def side(self, side: int) -> list[Participant]:
        return [participant for participant in self.participants if participant.side == side]

    def opponents(self, of: Participant) -> list[Participant]:
        """Those whom a participant is paired with."""
        return [other for other in self.participants if other.side != of.side and not (other.helper or of.helper)]

    def with_participant(self, *changed: Participant) -> "Conflict":
        new = {participant.id: participant for participant in changed}
        return replace(self, participants=tuple(new.get(old.id, old) for old in self.participants))
