"""Plots."""

from dataclasses import dataclass

from engine.records.base import Id, Words
from engine.records.events.base import Balance, Event
from engine.records.events.effects import EffectNote
from engine.records.rows import PlotState


@dataclass(frozen=True)
class Progress:
    """A Plot as it stood after an event. The first two releases didn't keep its `id`."""

    name: Words
    twists: int
    price: int
    state: PlotState
    id: Id | None = None
    outcome: Words | None = None


class PlotStarted(Event):
    """The GM started a Plot, or a player proposed one."""

    plot: Progress
    plot_id: Id | None = None


class PlotFed(Event):
    """Twists went into a Plot, from the GM if there is no `payer`. `ties` are the Theme and the Core Value."""

    plot: Progress
    amount: int
    payer: Balance | None
    ties: tuple[Words, ...]
    lead: bool


class PlotBonus(Event):
    plot: Progress
    balance: Balance


class PlotManaged(Event):
    """The GM ruled on a Plot. What it `was` is left out of a reveal, and the first release never kept it."""

    plot: Progress
    refunds: tuple[Balance, ...]
    was: Progress | None = None
    revealed: bool = False


class PlotConcluded(Event):
    """The GM said what a complete Plot bought, which is its `outcome`. It may have left an `effect`."""

    plot: Progress
    effect: EffectNote | None = None


def completed_plot(event: Event) -> Progress | None:
    """The Plot that this event completed, if it completed one."""
    if not isinstance(event, PlotFed | PlotBonus | PlotManaged) or event.plot.state is not PlotState.COMPLETE:
        return None
    if isinstance(event, PlotManaged) and (event.revealed or (event.was and event.was.state is PlotState.COMPLETE)):
        return None
    return event.plot
