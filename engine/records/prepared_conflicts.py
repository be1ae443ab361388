"""A conflict that the GM has prepared, to open later against whoever is in the scene."""

from dataclasses import dataclass

from engine.records.base import Id, Row, Who, Words
from engine.records.conflicts import Approach
from engine.records.declarations import Ceiling, Stored
from engine.rules import Modifiers
from engine.rules.refusals import BadInput


@dataclass(frozen=True, slots=True)
class PreparedFighter:
    """A stored NPC, who may be deleted later, or with no id in `who` someone improvised.

    `approach` has only what the GM typed. A pick with a name is looked up on the sheet again at each opening.
    """

    who: Who
    approach: Approach
    headcount: int


@dataclass(frozen=True, slots=True)
class PreparedSide:
    """Those on a side whom the GM runs, its goal, and the options of `/conflict` that were given for it."""

    fighters: tuple[PreparedFighter, ...] = ()
    goal: Words | None = None
    group: int | None = None
    adjust: int = 0
    infrastructure: int | None = None
    competitive_advantage: bool = False
    subtle: bool = False
    team: bool = False

    def __post_init__(self) -> None:
        # Building the modifiers checks their ranges, so an import can't bring in what no command would take.
        for headcount in (self.group or 1, *(fighter.headcount for fighter in self.fighters)):
            Modifiers(adjust=self.adjust, headcount=headcount, infrastructure=self.infrastructure or 0)


PREPARED_CONFLICTS = Ceiling(50, "prepared conflicts", "Discard one under **Prepared**, in the board's **More**.")


@dataclass(frozen=True, slots=True)
class PreparedConflict(Row):
    """Only GMs know of it. The players' characters join the side `party` when it is opened."""

    STORED = Stored("prepared_conflict")
    CEILINGS = (PREPARED_CONFLICTS,)

    id: Id
    turn: int
    opponents: PreparedSide
    party: PreparedSide = PreparedSide()
    title: Words | None = None
    parallel: bool = False

    def __post_init__(self) -> None:
        if not self.opponents.fighters:
            raise BadInput("A prepared conflict needs an opponent.")
