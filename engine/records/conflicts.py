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
    """One that is `reopened` has no scores. Its picks stay, for the form to show."""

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
    """`effect_id` is the Effect that it put on a sheet, once resolved."""

    against: Id
    intent: Intent
    description: Words | None = None
    effect_id: Id | None = None


@dataclass(frozen=True, slots=True)
class Counted:
    """An Effect that the GM counts, under the name that it had then."""

    effect_id: Id
    kind: Kind
    name: Words | None


@dataclass(frozen=True, slots=True)
class Participant:
    """A character, or an improvised opponent with only a `name`.

    `locked`: totals have shown with this approach. `agreed`: the stakes that they agreed to.
    `team`: their side fights as one. `ruled`: the GM has resolved the conflict, and if it is open, has undone that.
    """

    id: Id
    side: int
    character_id: Id | None = None
    name: Words | None = None
    approach: Approach = Approach()
    modifiers: Modifiers = Modifiers()
    goal: Words | None = None
    helper: bool = False
    locked: bool = False
    escalated_in: int | None = None
    declarations: tuple[Declaration, ...] = ()
    agreed: OwnText = ""
    counted: tuple[Counted, ...] = ()
    team: bool = False
    ruled: bool = False
    # The Profession whose Bonus Reserve paid for escalating.
    bonus_for: Words | None = None

    @property
    def ready(self) -> bool:
        return self.helper or self.approach.scores is not None

    def declared(self, against: str) -> Declaration:
        """What isn't declared is a Complication."""
        return next(
            (declaration for declaration in self.declarations if declaration.against == against),
            Declaration(against, Intent.COMPLICATION),
        )

    def declaring(self, new: Declaration) -> "Participant":
        others = (declaration for declaration in self.declarations if declaration.against != new.against)
        return replace(self, declarations=(*others, new))

    @property
    def contender(self) -> Contender:
        scores = None if self.helper else self.approach.scores
        edge = self.modifiers.competitive_advantage or self.approach.competitive_advantage
        escalates = self.escalated_in is not None and scores is not None
        good = sum(effect.kind is Kind.ADVANTAGE for effect in self.counted)
        modifiers = replace(
            self.modifiers, competitive_advantage=edge, advantages=good, complications=len(self.counted) - good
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
    """Once it has ended, `turn` is that of the last action on it."""

    STORED = Stored("conflict", indexes=(Index("ix_conflict_state", ("state", "turn")),))
    # A stored NPC's scores are in it.
    PUBLIC = Public(partly=True)
    CEILINGS = (OPEN_CONFLICTS,)
    REFERENCES = {"opened_by": "Seat"}
    id: Id
    turn: int
    opened_by: Id
    participants: tuple[Participant, ...]
    state: ConflictState = ConflictState.OPEN
    parallel: bool = False
    clashed: bool = False
    narration: Words | None = None
    nudged_at: AwareDatetime | None = None

    @property
    def mentions(self) -> tuple[str, ...]:
        return tuple(participant.character_id for participant in self.participants if participant.character_id)

    @property
    def ready(self) -> bool:
        """Whether totals can show: two sides, and every approach chosen."""
        sides = {participant.side for participant in self.participants if not participant.helper}
        return len(sides) > 1 and all(participant.ready for participant in self.participants)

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
