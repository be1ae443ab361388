"""Plots."""

from dataclasses import dataclass

from engine.records.base import Id, Words
from engine.records.events.base import Balance, Event
from engine.records.rows import PlotState


@dataclass(frozen=True)
class Progress:
    """A Plot as it stood after an event. The first two releases didn't keep its `id`."""

    name: Words
    twists: int
    price: int
    state: PlotState
    id: Id | None = None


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


def completed_plot(event: Event) -> Progress | None:
    """The Plot that this event completed, if it completed one."""
    if not isinstance(event, PlotFed | PlotBonus | PlotManaged) or event.plot.state is not PlotState.COMPLETE:
        return None
    if isinstance(event, PlotManaged) and (event.revealed or (event.was and event.was.state is PlotState.COMPLETE)):
        return None
    return event.plot
