"""What can happen in a game. Receipts, the log and the recap all render these."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from engine.records.base import Id, Who, Words
from engine.records.conflicts import Intent
from engine.records.rows import PlotState
from engine.rules import Change, Kind, Level, Payout, ThemeComplications

EVENTS: dict[str, type["Event"]] = {}


class Undo(StrEnum):
    POSSIBLE = "possible"
    NEVER = "never"
    NOTE = "note"  # Only a line in the log: `/undo` passes over it.


@dataclass(frozen=True)
class Event:
    UNDO: ClassVar[Undo] = Undo.POSSIBLE

    def __init_subclass__(cls, undo: Undo = Undo.POSSIBLE) -> None:
        cls.UNDO = undo
        EVENTS[cls.__name__] = cls


@dataclass(frozen=True)
class Balance:
    """One character's Twists or Reserve changing."""

    who: Who
    change: Change
    most: int


@dataclass(frozen=True)
class GameCreated(Event, undo=Undo.NEVER):
    name: Words


@dataclass(frozen=True)
class GameImported(Event, undo=Undo.NEVER):
    name: Words


@dataclass(frozen=True)
class ChannelLinked(Event):
    name: Words
    linked: bool


@dataclass(frozen=True)
class GmChanged(Event):
    seat_id: Id
    gm: bool


@dataclass(frozen=True)
class SettingChanged(Event):
    theme_complications: ThemeComplications


@dataclass(frozen=True)
class Erased(Event, undo=Undo.NEVER):
    new_gm_id: Id | None


@dataclass(frozen=True)
class CharacterCreated(Event):
    who: Who
    dealt: int | None


@dataclass(frozen=True)
class SheetEdited(Event):
    who: Who
    removed: tuple[Words, ...]
    added: tuple[Words, ...]


@dataclass(frozen=True)
class CharacterSwitched(Event):
    who: Who


@dataclass(frozen=True)
class CharacterRetired(Event):
    who: Who
    successor: Who | None


@dataclass(frozen=True)
class CastChanged(Event):
    """`first` names the first few of those added or updated."""

    first: tuple[Who, ...]
    added: int
    updated: int


@dataclass(frozen=True)
class NpcDeleted(Event):
    who: Who


@dataclass(frozen=True)
class NpcRevealed(Event, undo=Undo.NEVER):
    who: Who


@dataclass(frozen=True)
class SessionStarted(Event):
    number: int
    title: Words | None
    dealt: tuple[Balance, ...]


@dataclass(frozen=True)
class SessionEnded(Event):
    number: int


@dataclass(frozen=True)
class SceneOpened(Event):
    number: int
    title: Words | None


@dataclass(frozen=True)
class ThemeUsed(Event):
    who: Who
    effect_id: Id
    theme: Words
    level: Level
    kind: Kind
    description: Words
    target: Who | None
    counters: Words | None
    twists: Change


@dataclass(frozen=True)
class Overruled(Event):
    who: Who
    description: Words
    refund: int
    first: bool
    free_effect_back: bool
    twists: Change


@dataclass(frozen=True)
class ComplicationTaken(Event):
    who: Who
    effect_id: Id
    description: Words
    payout: Payout
    core_value: Words | None
    twists: Change
    bad_luck: bool


@dataclass(frozen=True)
class ImmunityBought(Event):
    who: Who
    hazard: Words
    through: Words
    twists: Change
    counters: Words | None


@dataclass(frozen=True)
class ReserveSpent(Event):
    balance: Balance
    reason: Words


@dataclass(frozen=True)
class Gift(Event):
    """The GM gives or takes Twists, or Reserve."""

    of_reserve: bool
    amount: int
    balances: tuple[Balance, ...]
    reason: Words | None


@dataclass(frozen=True)
class EffectNote:
    """An Effect as the log tells of it. No `on` means the world."""

    on: Who | None
    level: Level
    kind: Kind
    description: Words | None


@dataclass(frozen=True)
class EffectAdded(Event):
    effect: EffectNote


@dataclass(frozen=True)
class FilledIn(Event):
    effect: EffectNote
    details: Words


@dataclass(frozen=True)
class EffectsCleared(Event):
    effects: tuple[EffectNote, ...]


@dataclass(frozen=True)
class BadLuckOffered(Event):
    who: Who
    offer_id: Id
    description: Words
    payout: Payout
    core_value: Words | None


@dataclass(frozen=True)
class BadLuckDeclined(Event):
    who: Who
    description: Words


@dataclass(frozen=True)
class CutsceneOpened(Event):
    cutscene_id: Id
    hazard: Words
    level: Level
    in_peril: tuple[Who, ...]


@dataclass(frozen=True)
class Saved(Event):
    """From a cutscene. `through` is a Theme, or what a Plot Immunity is focused through."""

    who: Who
    by: Who
    hazard: Words
    through: Words | None
    description: Words | None
    immunity: bool
    twists: Change | None


@dataclass(frozen=True)
class FateAccepted(Event):
    who: Who
    hazard: Words


@dataclass(frozen=True)
class Progress:
    name: Words
    twists: int
    price: int
    state: PlotState


@dataclass(frozen=True)
class PlotStarted(Event):
    plot: Progress


@dataclass(frozen=True)
class PlotFed(Event):
    """No `payer` means the GM. `ties` are the Theme and the Core Value."""

    plot: Progress
    amount: int
    payer: Balance | None
    ties: tuple[Words, ...]
    lead: bool


@dataclass(frozen=True)
class PlotBonus(Event):
    plot: Progress
    balance: Balance


@dataclass(frozen=True)
class PlotManaged(Event):
    plot: Progress
    refunds: tuple[Balance, ...]


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class ConflictResolved(Event):
    """`verdict` is the outcome's name and its winner, where there was just one pairing."""

    sides: tuple[tuple[Who, ...], ...]
    verdict: str
    winner: Who | None
    consequences: tuple[Consequence, ...]
    narration: Words | None


@dataclass(frozen=True)
class Described(Event):
    consequences: tuple[Consequence, ...]


@dataclass(frozen=True)
class TargetRead(Event, undo=Undo.NOTE):
    who: Who
    target: Who


@dataclass(frozen=True)
class Undone(Event, undo=Undo.NOTE):
    """`kind` names the event that was taken back, and `concerns` the characters in it."""

    kind: str
    concerns: tuple[Who, ...]
