"""What `/conflict` was given."""

from dataclasses import dataclass
from enum import StrEnum

from engine.play.conflicts.approaches import Picks
from engine.rules import Modifiers


class Whose(StrEnum):
    ME = "me"
    THEM = "them"
    BOTH = "both"


@dataclass(frozen=True)
class SideOptions:
    group: int | None = None
    adjust: int = 0
    infrastructure: int | None = None
    competitive_advantage: bool = False
    subtle: bool = False
    escalates: bool = False
    team: bool = False

    def modifiers(self, infrastructure: int, headcount: int) -> Modifiers:
        """`infrastructure` is the sheet's, which an option overrides."""
        return Modifiers(
            adjust=self.adjust,
            competitive_advantage=self.competitive_advantage,
            subtle=self.subtle,
            headcount=headcount,
            infrastructure=infrastructure if self.infrastructure is None else self.infrastructure,
        )


@dataclass(frozen=True)
class Options:
    """`followers` says that a headcount on the players' side was meant, so nobody is asked about it."""

    against: str
    picks: Picks
    mine: SideOptions
    theirs: SideOptions
    goal: str | None = None
    character: str | None = None
    parallel: bool = False
    preview: bool = False
    followers: bool = False
    title: str | None = None
