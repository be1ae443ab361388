"""Instant death cutscenes."""

from dataclasses import dataclass
from enum import StrEnum

from engine.records.base import Id, Row, Words
from engine.records.declarations import Index, Public, Stored
from engine.rules import Level


class Fate(StrEnum):
    IN_PERIL = "in_peril"
    SAVED = "saved"
    ACCEPTED = "accepted"


@dataclass(frozen=True, slots=True)
class Peril(Row):
    """One character's part in a cutscene."""

    STORED = Stored("peril", indexes=(Index("ix_peril_session", ("session",)),), unenforced=("session",))
    PUBLIC = Public()
    KEY = ("cutscene_id", "character_id")
    REFERENCES = {"session": "Session", "character_id": "Character", "cutscene_id": None, "effect_id": None}
    cutscene_id: Id
    character_id: Id
    turn: int
    session: int
    hazard: Words
    level: Level
    fate: Fate = Fate.IN_PERIL
    how: Words | None = None
    # The Effect that saved them. If the GM overrules it, they are in peril again.
    effect_id: Id | None = None
