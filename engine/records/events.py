"""What can happen in a game. Receipts, the log and the recap all render these."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, dataclass_transform

from engine.records.base import Id, Who, Words
from engine.records.conflicts import Intent
from engine.records.rows import PlotState
from engine.rules import Change, Kind, Level, Payout, ThemeComplications

EVENTS: dict[str, type["Event"]] = {}


class Undo(StrEnum):
    POSSIBLE = "possible"
    NEVER = "never"
    NOTE = "note"  # Only a line in the log: `/undo` passes over it.


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Event:
    """Each subclass is a frozen dataclass, known by its name."""

    UNDO: ClassVar[Undo] = Undo.POSSIBLE

    def __init_subclass__(cls, undo: Undo = Undo.POSSIBLE) -> None:
        cls.UNDO = undo
        EVENTS[cls.__name__] = dataclass(frozen=True)(cls)


@dataclass(frozen=True)
class Balance:
    """One character's Twists or Reserve changing."""

    who: Who
    change: Change
    most: int


class GameCreated(Event, undo=Undo.NEVER):
    name: Words


class GameImported(Event, undo=Undo.NEVER):
    name: Words


class ChannelLinked(Event):
    name: Words
    linked: bool


class GmChanged(Event):
    seat_id: Id
    gm: bool


class SettingChanged(Event):
    theme_complications: ThemeComplications


class Erased(Event, undo=Undo.NEVER):
    new_gm_id: Id | None


class CharacterCreated(Event):
    who: Who
    dealt: int | None


@dataclass(frozen=True)
class Rescored:
    name: Words
    change: Change


class SheetEdited(Event):
    who: Who
    removed: tuple[Words, ...]
    added: tuple[Words, ...]
    rescored: tuple[Rescored, ...] = ()


class CharacterSwitched(Event):
    who: Who


class CharacterRetired(Event):
    who: Who
    successor: Who | None


class CastChanged(Event):
    """`first` names the first few of those added or updated."""

    first: tuple[Who, ...]
    added: int
    updated: int


class NpcDeleted(Event):
    who: Who


class NpcRevealed(Event, undo=Undo.NEVER):
    who: Who


class SessionStarted(Event):
    number: int
    title: Words | None
    dealt: tuple[Balance, ...]


class SessionEnded(Event):
    number: int


class SceneOpened(Event):
    number: int
    title: Words | None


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


class Overruled(Event):
    who: Who
    description: Words
    refund: int
    first: bool
    free_effect_back: bool
    twists: Change


class ComplicationTaken(Event):
    who: Who
    effect_id: Id
    description: Words
    payout: Payout
    core_value: Words | None
    twists: Change
    bad_luck: bool


class ImmunityBought(Event):
    who: Who
    hazard: Words
    through: Words
    twists: Change
    counters: Words | None


class ReserveSpent(Event):
    balance: Balance
    reason: Words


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


class EffectAdded(Event):
    effect: EffectNote


class FilledIn(Event):
    effect: EffectNote
    details: Words


class EffectsCleared(Event):
    effects: tuple[EffectNote, ...]


class BadLuckOffered(Event):
    who: Who
    offer_id: Id
    description: Words
    payout: Payout
    core_value: Words | None


class BadLuckDeclined(Event):
    who: Who
    description: Words


class CutsceneOpened(Event):
    cutscene_id: Id
    hazard: Words
    level: Level
    in_peril: tuple[Who, ...]


class Saved(Event):
    """From a cutscene. `through` is a Theme, or what a Plot Immunity is focused through."""

    who: Who
    by: Who
    hazard: Words
    through: Words | None
    description: Words | None
    immunity: bool
    twists: Change | None


class FateAccepted(Event):
    who: Who
    hazard: Words


@dataclass(frozen=True)
class Progress:
    name: Words
    twists: int
    price: int
    state: PlotState


class PlotStarted(Event):
    plot: Progress


class PlotFed(Event):
    """No `payer` means the GM. `ties` are the Theme and the Core Value."""

    plot: Progress
    amount: int
    payer: Balance | None
    ties: tuple[Words, ...]
    lead: bool


class PlotBonus(Event):
    plot: Progress
    balance: Balance


class PlotManaged(Event):
    plot: Progress
    refunds: tuple[Balance, ...]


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


class Undone(Event, undo=Undo.NOTE):
    """`kind` names the event that was taken back, and `concerns` the characters in it."""

    kind: str
    concerns: tuple[Who, ...]
