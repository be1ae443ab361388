"""Plots, and what each player has paid into them."""

from dataclasses import dataclass
from enum import StrEnum

from engine.records.base import Id, Row, Words
from engine.records.declarations import Ceiling, Index, Public, Stored


class PlotState(StrEnum):
    PROPOSED = "proposed"
    OPEN = "open"
    DELAYED = "delayed"
    COMPLETE = "complete"
    VETOED = "vetoed"


OPEN_PLOTS = Ceiling(
    25,
    "unfinished Plots",
    "Finish one, or veto one with `/plot manage`.",
    where={"state": [PlotState.PROPOSED, PlotState.OPEN, PlotState.DELAYED]},
    import_factor=2,
)


@dataclass(frozen=True, slots=True)
class Plot(Row):
    """A pool of Twists. A player's proposal has a price of 0 until the GM names one."""

    STORED = Stored(
        "plot",
        indexes=(Index("ix_plot_state", ("state", "turn")),),
        checks={"plot_holds_0_to_its_price": "twists BETWEEN 0 AND price"},
    )
    PUBLIC = Public(unless="hidden")
    CEILINGS = (OPEN_PLOTS,)

    id: Id
    turn: int
    name: Words
    price: int
    twists: int = 0
    state: PlotState = PlotState.OPEN
    hidden: bool = False
    # What it bought, in the GM's words.
    outcome: Words | None = None
    # True from its completion until the GM says that. Plots that earlier releases completed never wait.
    awaits_outcome: bool = False


@dataclass(frozen=True, slots=True)
class Contribution(Row):
    """What one player paid in one session, and what they tied it to."""

    STORED = Stored(
        "contribution", indexes=(Index("ix_contribution_plot", ("plot_id", "seat_id")),), unenforced=("session",)
    )
    PUBLIC = Public()
    KEY = ("session", "plot_id", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat", "plot_id": "Plot"}
    session: int
    plot_id: Id
    seat_id: Id
    paid: int
    theme: Words | None = None
    core_value: Words | None = None
    paid_bound: int = 0
