"""Twists and Reserve, Plot Immunities, and offers of Bad Luck."""

from dataclasses import dataclass

from engine.records.base import Id, Row, Words
from engine.records.declarations import Index, Public, Stored
from engine.rules import MOST_TWISTS, Payout


@dataclass(frozen=True, slots=True)
class Purse(Row):
    """A player's Twists for one session. The `bound` ones can be spent only through the Theme `bound_to`."""

    STORED = Stored(
        "purse",
        checks={
            "purse_holds_0_to_10": f"twists BETWEEN 0 AND {MOST_TWISTS}",
            "bound_twists_are_in_the_purse": "bound BETWEEN 0 AND twists",
        },
    )
    PUBLIC = Public()
    KEY = ("session", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    seat_id: Id
    twists: int
    bound: int = 0
    bound_to: Words | None = None


@dataclass(frozen=True, slots=True)
class FreeEffect(Row):
    """This player has used this scene's free Effect. The key is what allows only one."""

    STORED = Stored("free_effect")
    PUBLIC = Public()
    KEY = ("session", "scene", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    scene: int
    seat_id: Id


@dataclass(frozen=True, slots=True)
class OverruleTwist(Row):
    """This player has had this session's Twist for being overruled. The key is what allows only one."""

    STORED = Stored("overrule_twist")
    PUBLIC = Public()
    KEY = ("session", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    seat_id: Id


@dataclass(frozen=True, slots=True)
class Reserve(Row):
    """The Reserve that a character has spent this session. A character with no row has all of theirs."""

    STORED = Stored(
        "reserve",
        indexes=(Index("ix_reserve_character", ("character_id",)),),
        checks={"reserve_never_above_full": "spent >= 0"},
        unenforced=("session",),
    )
    PUBLIC = Public(unless_its=("character_id", "npc"))
    KEY = ("session", "character_id")
    REFERENCES = {"session": "Session", "character_id": "Character"}
    session: int
    character_id: Id
    spent: int
    bonus_spent: int = 0


@dataclass(frozen=True, slots=True)
class Immunity(Row):
    STORED = Stored("immunity", indexes=(Index("ix_immunity_session", ("session", "turn")),), unenforced=("session",))
    PUBLIC = Public()
    REFERENCES = {"session": "Session", "character_id": "Character"}
    id: Id
    turn: int
    session: int
    character_id: Id
    hazard: Words
    through: Words


@dataclass(frozen=True, slots=True)
class Offer(Row):
    """Bad Luck. Its payout is fixed when it is offered, so the player gets what the card says.

    Once it is answered, `turn` is the answer's.
    """

    STORED = Stored("offer", indexes=(Index("ix_offer_session", ("session",)),), unenforced=("session",))
    PUBLIC = Public()
    REFERENCES = {"session": "Session", "character_id": "Character"}
    id: Id
    turn: int
    session: int
    character_id: Id
    description: Words
    payout: Payout
    core_value: Words | None
    open: bool = True
