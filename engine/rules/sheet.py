"""A character's sheet, and the scores derived from it."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules.names import name_key

CAPABILITIES = ("Biotech", "Cognitech", "Metatech", "Nanotech", "Stringtech", "Chronotech")
THEMES = ("Action", "Comprehension", "Empathy", "Intrigue", "Magnetism", "Romance", "Terror", "Wonder")
SELF_PRESERVATION = "Self-Preservation"
LOCALITY = "Locality"

CAPABILITY_RANGE = range(1, 6)
CORE_VALUE_RANGE = range(6)
PROFESSION_RANGE = range(6)
INFRASTRUCTURE_RANGE = range(4)
READING_SCORE = 3


class Expertise(StrEnum):
    AMATEUR = "amateur"
    PROFESSIONAL = "professional"
    MASTER = "master"


# What a new character has.
THEME_COUNT = 3
CORE_VALUE_COUNT = 4
SELF_PRESERVATION_SCORE = 4
LOCALITY_SCORE = 2
STARTING_PROFESSIONS = {Expertise.AMATEUR: (2, 1, 1), Expertise.PROFESSIONAL: (3, 2, 1), Expertise.MASTER: (3, 3, 2, 2)}
ADEPT_PROFESSIONS = (3, 3, 3, 3, 3)
# A Civilization's benefit, and a Society's.
BONUS_TWISTS = 2
BONUS_RESERVE = 1


@dataclass(frozen=True, slots=True)
class Rating:
    """A Capability, Core Value or Profession."""

    name: str
    score: int


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    descriptor: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.descriptor})" if self.descriptor else self.name


def is_self_preservation(name: str) -> bool:
    return "".join(filter(str.isalpha, name_key(name))) == "selfpreservation"


def _score(ratings: tuple[Rating, ...], name: str) -> int:
    key = name_key(name)
    return next((rating.score for rating in ratings if name_key(rating.name) == key), 0)


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    capabilities: tuple[Rating, ...]
    core_values: tuple[Rating, ...] = ()
    professions: tuple[Rating, ...] = ()
    themes: tuple[Theme, ...] = ()
    expertise: Expertise = Expertise.PROFESSIONAL
    adept: bool = False
    omnicompetent: bool = False
    infrastructure: int = 0
    competitive_advantages: tuple[str, ...] = ()
    civilization: str = ""
    society: str = ""
    neuroform: str = ""
    stated_tech: int | None = None
    stated_import: int | None = None
    stated_reserve: int | None = None
    portrait: str = ""
    notes: str = ""
    hidden: bool = False
    bonus_twists: str = ""  # the Theme that a Civilization's Twists are for
    bonus_reserve: str = ""  # the Profession that a Society's Reserve is for
    extras: bool = False  # an NPC that stands for any number of its kind, and keeps no Effects

    @property
    def scored(self) -> bool:
        """Whether the sheet has a Capability, which a conflict needs. An NPC can do without until it first fights."""
        return bool(self.capabilities)

    @property
    def tech(self) -> int:
        if self.stated_tech is not None:
            return self.stated_tech
        best = sorted(rating.score for rating in self.capabilities)[-2:] or [CAPABILITY_RANGE[0]]
        return sum(best) // len(best) - 1 + self.adept + (self.infrastructure > 0)

    @property
    def import_(self) -> int:
        if self.stated_import is not None:
            return self.stated_import
        amateur = self.expertise is Expertise.AMATEUR and not self.omnicompetent
        return max(0, 10 - self.tech + amateur - (self.expertise is Expertise.MASTER))

    @property
    def most_reserve(self) -> int:
        return max(1, self.tech) if self.stated_reserve is None else self.stated_reserve

    @property
    def bonus_theme(self) -> Theme | None:
        return next((theme for theme in self.themes if name_key(theme.name) == name_key(self.bonus_twists)), None)

    @property
    def has_civilization_benefit(self) -> bool:
        """Whether the sheet names one. The third kind, one more Core Value, has no line of its own."""
        return bool(self.bonus_twists) or self.has_competitive_advantage(*CAPABILITIES)

    @property
    def untrained(self) -> int:
        """The least that any Profession counts for, on the sheet or not."""
        return 2 if self.omnicompetent else 0

    def profession(self, name: str) -> int:
        return max(self.untrained, _score(self.professions, name))

    def has_competitive_advantage(self, *in_use: str) -> bool:
        return not set(map(name_key, in_use)).isdisjoint(map(name_key, self.competitive_advantages))

    @property
    def reads_capabilities(self) -> bool:
        return _score(self.capabilities, "Nanotech") >= READING_SCORE

    @property
    def reads_people(self) -> bool:
        """Whether this character can read another's Professions and Core Values."""
        return _score(self.capabilities, "Metatech") >= READING_SCORE
