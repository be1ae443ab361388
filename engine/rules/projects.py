"""Projects: the time that each type starts from, and the steps on the book's ladder of times that change it."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from engine.rules.refusals import BadInput
from engine.rules.sheet import CAPABILITY_RANGE

USUAL_RATING = 2
RATING_RANGE = range(4)


class ProjectType(StrEnum):
    CRAFT = "craft"
    MINOR = "minor"
    MAJOR = "major"
    GREAT_WORK = "great_work"

    @property
    def baseline(self) -> str:
        return {"craft": "12 hours", "minor": "3 months", "major": "5 years", "great_work": "50 years"}[self]


class Difficulty(StrEnum):
    SIMPLE = "simple"
    USUAL = "usual"
    COMPLEX = "complex"


class Group(StrEnum):
    """The whole group that a Project affects, if it affects one. They are Infrastructure I, II and III."""

    NONE = "none"
    CITY = "city"
    NATION = "nation"
    CIVILIZATION = "civilization"

    @property
    def infrastructure(self) -> int:
        return list(Group).index(self)


class Modifier(Enum):
    PROFESSION = auto()
    CAPABILITY = auto()
    RESOURCES = auto()
    DIFFICULTY = auto()
    GROUP = auto()


@dataclass(frozen=True, slots=True)
class Terms:
    """What a Project asks for: the `minimum` of its Capability, and the `rating` of its Profession."""

    type: ProjectType
    minimum: int
    rating: int = USUAL_RATING
    resources: bool = False
    difficulty: Difficulty = Difficulty.USUAL
    group: Group = Group.NONE


def check(terms: Terms) -> None:
    if terms.minimum not in CAPABILITY_RANGE:
        raise BadInput("A Capability's minimum is from 1 to 5, and can't be {}.", terms.minimum)
    if terms.rating not in RATING_RANGE:
        raise BadInput("The Profession rating that is asked for is from 0 to 3, and can't be {}.", terms.rating)


def lacking(terms: Terms, *, capability: int, profession: int) -> list[Modifier]:
    """Which of these scores are too low. Someone can do the Project only if neither is."""
    enough = {Modifier.CAPABILITY: capability >= terms.minimum, Modifier.PROFESSION: profession >= terms.rating}
    return [score for score, is_enough in enough.items() if not is_enough]


def steps(terms: Terms, *, capability: int, profession: int) -> dict[Modifier, int]:
    """How many steps quicker each modifier that applies makes the Project. A slower one is below 0."""
    quicker = {
        Modifier.PROFESSION: profession - terms.rating,
        Modifier.CAPABILITY: capability - terms.minimum,
        Modifier.RESOURCES: int(terms.resources),
        Modifier.DIFFICULTY: {Difficulty.SIMPLE: 1, Difficulty.USUAL: 0, Difficulty.COMPLEX: -1}[terms.difficulty],
        Modifier.GROUP: -2 * terms.group.infrastructure,
    }
    return {modifier: count for modifier, count in quicker.items() if count}
