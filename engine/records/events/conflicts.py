"""Conflicts, and reading people."""

from dataclasses import dataclass
from enum import StrEnum

from engine.records.base import Who, Words
from engine.records.conflicts import Intent
from engine.records.events.base import Event, Undo
from engine.rules import Level


class ConflictOpened(Event):
    sides: tuple[tuple[Who, ...], ...]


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


class ConflictStep(Event):
    step: Step
    who: Who | None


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


class ConflictResolved(Event):
    """There is a `verdict` where there was just one pairing."""

    sides: tuple[tuple[Who, ...], ...]
    verdict: Verdict
    winner: Who | None
    consequences: tuple[Consequence, ...]
    narration: Words | None


class Described(Event):
    consequences: tuple[Consequence, ...]


class TargetRead(Event, undo=Undo.NOTE):
    who: Who
    target: Who
