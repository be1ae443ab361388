"""Twists and Reserve spent, earned and given."""

from engine.records.base import Id, Who, Words
from engine.records.events.base import Balance, Event
from engine.rules import Change, Kind, Level, Payout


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
    # The Complication that it softens, whose words are `counters`.
    counters_id: Id | None = None


class Overruled(Event):
    who: Who
    description: Words
    refund: int
    first: bool
    free_effect_back: bool
    twists: Change
    effect_id: Id | None = None
    # Whom the Effect had saved from a cutscene, and so is in peril again.
    in_peril: Who | None = None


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
    counters_id: Id | None = None


class ReserveSpent(Event):
    balance: Balance
    reason: Words
    bonus_for: Words | None = None


class Gift(Event):
    """The GM gives or takes Twists, or Reserve."""

    of_reserve: bool
    amount: int
    balances: tuple[Balance, ...]
    reason: Words | None


class BadLuckOffered(Event):
    who: Who
    offer_id: Id
    description: Words
    payout: Payout
    core_value: Words | None


class BadLuckDeclined(Event):
    who: Who
    description: Words
