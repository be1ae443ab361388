"""The row for an Effect: a Complication or an Advantage that is on a character or on the world."""

from dataclasses import dataclass
from enum import StrEnum

from engine.records.base import Id, Row, Who, Words
from engine.records.declarations import Ceiling, Index, Public, Stored
from engine.rules import Kind, Level


class Origin(StrEnum):
    THEME = "theme"
    TAKEN = "taken"
    BAD_LUCK = "bad_luck"
    CONFLICT = "conflict"
    CUTSCENE = "cutscene"
    GM = "gm"
    PROJECT = "project"


class EffectState(StrEnum):
    OPEN = "open"
    OVER = "over"
    OVERRULED = "overruled"


OPEN_EFFECTS = Ceiling(
    2_000, "open Effects in a game", "Clear some with `/effects`.", where={"state": [EffectState.OPEN]}, import_factor=2
)


@dataclass(frozen=True, slots=True)
class Effect(Row):
    """An Effect with no `character_id` is on the world.

    `through` is the Theme, Profession or Project that made it, and `seat_id` the player who bought or took it.
    Only GMs know of one that is `secret`, or that is on a hidden NPC.
    """

    STORED = Stored(
        "effect",
        indexes=(Index("ix_effect_state", ("state", "turn")), Index("ix_effect_character", ("character_id", "turn"))),
        unenforced=("session",),
    )
    PUBLIC = Public(unless="secret", unless_its=("character_id", "hidden"))
    CEILINGS = (OPEN_EFFECTS,)
    REFERENCES = {
        "session": "Session",
        "character_id": "Character",
        "seat_id": "Seat",
        "conflict_id": None,
        "counters_id": None,
    }
    id: Id
    turn: int
    session: int | None
    scene: int | None
    character_id: Id | None
    kind: Kind
    level: Level
    origin: Origin
    state: EffectState
    description: Words | None
    through: Words | None = None
    source: Who | None = None
    seat_id: Id | None = None
    conflict_id: Id | None = None
    counters_id: Id | None = None
    willing: bool = False
    paid: int = 0
    details: Words | None = None
    plot_bonus: bool = False
    paid_bound: int = 0
    secret: bool = False
