"""Plots."""

from dataclasses import dataclass

from engine.records.base import Id, Words
from engine.records.events.base import Balance, Event
from engine.records.rows import PlotState


@dataclass(frozen=True)
class Progress:
    name: Words
    twists: int
    price: int
    state: PlotState


class PlotStarted(Event):
    """Or proposed."""

    plot: Progress
    plot_id: Id | None = None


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
    """The first release didn't keep what it `was`."""

    plot: Progress
    refunds: tuple[Balance, ...]
    was: Progress | None = None
    revealed: bool = False
