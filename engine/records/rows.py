"""A game's rows. `turn` is the number of the action that made one, and orders them."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import AwareDatetime

from engine.records.base import SOMEONE, Id, Row, Snowflake, Who, Words
from engine.rules import Kind, Level, Payout, Sheet, ThemeComplications


@dataclass(frozen=True, slots=True)
class Game(Row):
    KEY = ()
    name: Words
    theme_complications: ThemeComplications = ThemeComplications.INDIRECT
    pings: bool = True


@dataclass(frozen=True, slots=True)
class Channel(Row):
    id: int


@dataclass(frozen=True, slots=True)
class Seat(Row):
    """A person in a game, and the only place for their Discord id and name."""

    REFERENCES = {"active_id": "Character"}
    id: Id
    user_id: Snowflake | None
    name: str
    turn: int
    gm: bool = False
    active_id: Id | None = None


@dataclass(frozen=True, slots=True)
class Character(Row):
    """`seat_id` is the player or, for an NPC, the GM who wrote it. `name`, `name_key` and `hidden` repeat the sheet.

    `offered`: prepared by the GM, and waiting for a player. `ready_made`: which of ours it was claimed from.
    `typed`: the sheet's texts that someone else typed.
    """

    REFERENCES = {"seat_id": "Seat"}
    id: Id
    seat_id: Id
    npc: bool
    name: str
    name_key: str
    hidden: bool
    sheet: Sheet
    retired: bool = False
    offered: bool = False
    ready_made: str | None = None
    typed: tuple[Words, ...] = ()

    @property
    def marks(self) -> tuple[str, ...]:
        return self.id, f"Name/{self.npc}/{self.name_key}"

    @property
    def who(self) -> Who:
        return Who(self.words(self.name), self.id)

    @property
    def seen_as(self) -> Who:
        """As the table knows them."""
        return SOMEONE if self.hidden else self.who

    def words(self, text: str) -> Words:
        """Text copied from this sheet."""
        typists = dict.fromkeys(part.by for part in self.typed if part.by and part.text in text)
        return Words(text, self.seat_id, tuple(typists))


@dataclass(frozen=True, slots=True)
class Session(Row):
    KEY = ("number",)
    number: int
    title: Words | None
    started_at: AwareDatetime
    scene: int = 1
    ended_at: AwareDatetime | None = None


@dataclass(frozen=True, slots=True)
class Scene(Row):
    """`channel_id` is where it lives, which matters only while the party is split."""

    KEY = ("session", "number")
    REFERENCES = {"session": "Session"}
    session: int
    number: int
    title: Words | None = None
    channel_id: Snowflake | None = None


@dataclass(frozen=True, slots=True)
class Presence(Row):
    """This player is in this scene. One with no such row is in the session's main scene."""

    KEY = ("session", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    seat_id: Id
    scene: int


@dataclass(frozen=True, slots=True)
class Purse(Row):
    """Of its `twists`, the `bound` ones can be spent only through the Theme that they are `bound_to`."""

    KEY = ("session", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    seat_id: Id
    twists: int
    bound: int = 0
    bound_to: Words | None = None


@dataclass(frozen=True, slots=True)
class FreeEffect(Row):
    """This player has used this scene's free Effect."""

    KEY = ("session", "scene", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    scene: int
    seat_id: Id


@dataclass(frozen=True, slots=True)
class OverruleTwist(Row):
    """This player has had this session's Twist for being overruled."""

    KEY = ("session", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    seat_id: Id


@dataclass(frozen=True, slots=True)
class Reserve(Row):
    """What is spent is kept, rather than what is left, so that no row means full."""

    KEY = ("session", "character_id")
    REFERENCES = {"session": "Session", "character_id": "Character"}
    session: int
    character_id: Id
    spent: int
    bonus_spent: int = 0


class Origin(StrEnum):
    THEME = "theme"
    TAKEN = "taken"
    BAD_LUCK = "bad_luck"
    CONFLICT = "conflict"
    CUTSCENE = "cutscene"
    GM = "gm"


class EffectState(StrEnum):
    OPEN = "open"
    OVER = "over"
    OVERRULED = "overruled"


@dataclass(frozen=True, slots=True)
class Effect(Row):
    """On a character, or on the world. `through` is the Theme or Profession; `seat_id` bought or took it."""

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


@dataclass(frozen=True, slots=True)
class Immunity(Row):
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

    REFERENCES = {"session": "Session", "character_id": "Character"}
    id: Id
    turn: int
    session: int
    character_id: Id
    description: Words
    payout: Payout
    core_value: Words | None
    open: bool = True


class Fate(StrEnum):
    IN_PERIL = "in_peril"
    SAVED = "saved"
    ACCEPTED = "accepted"


@dataclass(frozen=True, slots=True)
class Peril(Row):
    """One character's part in a cutscene."""

    KEY = ("cutscene_id", "character_id")
    REFERENCES = {"session": "Session", "character_id": "Character", "cutscene_id": None}
    cutscene_id: Id
    character_id: Id
    turn: int
    session: int
    hazard: Words
    level: Level
    fate: Fate = Fate.IN_PERIL
    how: Words | None = None


class PlotState(StrEnum):
    PROPOSED = "proposed"
    OPEN = "open"
    DELAYED = "delayed"
    COMPLETE = "complete"
    VETOED = "vetoed"


@dataclass(frozen=True, slots=True)
class Plot(Row):
    """A player's proposal has a price of 0 until the GM names one."""

    id: Id
    turn: int
    name: Words
    price: int
    twists: int = 0
    state: PlotState = PlotState.OPEN
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Contribution(Row):
    """What one player paid in one session, and what they tied it to."""

    KEY = ("session", "plot_id", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat", "plot_id": "Plot"}
    session: int
    plot_id: Id
    seat_id: Id
    paid: int
    theme: Words | None = None
    core_value: Words | None = None
    paid_bound: int = 0
