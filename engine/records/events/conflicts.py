"""Conflicts, and reading people."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.records.base import Id, Who, Words
from engine.records.conflicts import Conflict, Intent
from engine.records.events.base import Event, Undo
from engine.rules import Level


class ConflictOpened(Event):
    sides: tuple[tuple[Who, ...], ...]
    title: Words | None = None


class Step(StrEnum):
    JOINED = "joined"
    ADDED = "added"
    APPROACH = "approach"
    GOAL = "goal"
    ESCALATED = "escalated"
    DECLARED = "declared"
    AGREED = "agreed"
    MODIFIED = "modified"
    REOPENED = "reopened"
    LEFT = "left"
    CLASH = "clash"
    SCALE = "scale"
    CANCELLED = "cancelled"
    TEAM = "team"
    SPLIT = "split"
    HELPS = "helps"
    COUNTED = "counted"
    APPROACHES = "approaches"
    READY = "ready"
    WITHDREW = "withdrew"
    TITLED = "titled"
    REVEALED = "revealed"


class ConflictStep(Event):
    """`words` are the goal or the title that was given."""

    step: Step
    who: Who | None
    words: Words | None = None


@dataclass(frozen=True)
class Consequence:
    """What `by` did to `on`, or took instead."""

    by: Who
    on: Who
    intent: Intent
    level: Level
    profession: Words | None
    description: Words | None


class Verdict(StrEnum):
    """An `Outcome` of the same name, as it is stored."""

    NONE = ""
    STALEMATE = "Stalemate"
    NARROW = "Narrow victory"
    DECISIVE = "Decisive victory"
    CRUSHING = "Crushing"
    NO_CONTEST = "No contest"


@dataclass(frozen=True)
class Goal:
    """What one participant wanted. `side` is a place in the event's `sides`."""

    side: int
    who: Who
    words: Words


class ConflictResolved(Event):
    """How a conflict ended. It has a `verdict` and a `winner` only if it had a single pairing."""

    sides: tuple[tuple[Who, ...], ...]
    verdict: Verdict
    winner: Who | None
    consequences: tuple[Consequence, ...]
    narration: Words | None
    conflict_id: Id | None = None
    title: Words | None = None
    goals: tuple[Goal, ...] = ()
    # The places in `sides` of those whose goal was reached. It is empty for nobody's, and None if that wasn't said.
    reached: tuple[int, ...] | None = None
    escalated: tuple[Who, ...] = ()

    def with_story_of(self, conflict: Conflict) -> "ConflictResolved":
        """This event with the conflict's title, goals and escalations, told under the names in `sides`."""
        goals, escalated = [], []
        for place, (side, names) in enumerate(zip(conflict.sides, self.sides, strict=False)):
            for participant, who in zip(conflict.side(side), names, strict=False):
                if participant.goal:
                    goals.append(Goal(side=place, who=who, words=participant.goal))
                if participant.escalated_in is not None:
                    escalated.append(who)
        reached = tuple(place for place, side in enumerate(conflict.sides) if side in (conflict.reached or ()))
        return replace(
            self,
            conflict_id=conflict.id,
            title=conflict.title,
            goals=tuple(goals),
            reached=None if conflict.reached is None else reached,
            escalated=tuple(escalated),
        )


class ConflictRetold(Event):
    """The GM changed a resolved conflict's title, its narration or whose goal was reached. `story` has no Effects."""

    story: ConflictResolved


class Described(Event):
    consequences: tuple[Consequence, ...]


class TargetRead(Event, undo=Undo.NOTE):
    who: Who
    target: Who
