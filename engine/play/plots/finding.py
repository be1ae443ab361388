"""Finding a game's Plots, and how each one stands."""

from dataclasses import dataclass

from engine.play.refusals import Gone
from engine.play.runner import query
from engine.play.shared import naming
from engine.play.shared.suggestions import Choices
from engine.play.shared.table import Table
from engine.records.events import Progress
from engine.records.rows import Contribution, Plot, PlotState
from engine.rules.names import Choice, matches, pick, suggest
from engine.rules.plots import leads

UNFINISHED = [PlotState.PROPOSED, PlotState.OPEN, PlotState.DELAYED]


@dataclass(frozen=True)
class PlotView:
    """`lead` is the name of the player who leads it this session."""

    progress: Progress
    lead: str | None
    id: str = ""
    hidden: bool = False


def progress(plot: Plot) -> Progress:
    return Progress(
        name=plot.name, twists=plot.twists, price=plot.price, state=plot.state, id=plot.id, outcome=plot.outcome
    )


def unfinished(table: Table) -> list[Plot]:
    """The unfinished Plots that the whole table knows of."""
    return table.ledger.public.find(Plot, state=UNFINISHED)


def proposed(table: Table) -> list[Plot]:
    """The Plots that wait for the GM's price."""
    return table.ledger.find(Plot, state=PlotState.PROPOSED)


def _not_vetoed(table: Table) -> list[Plot]:
    """The unfinished ones, and then the complete ones, newest first."""
    found = table.ledger.find(Plot, state=[*UNFINISHED, PlotState.COMPLETE])
    complete = [plot for plot in reversed(found) if plot.state is PlotState.COMPLETE]
    return [plot for plot in found if plot.state in UNFINISHED] + complete


def choices(table: Table) -> list[Choice[Plot]]:
    """A complete or hidden Plot's name says so, so that the bare name means another Plot that has it."""

    def name(plot: Plot) -> str:
        complete = " (complete)" if plot.state is PlotState.COMPLETE else ""
        return f"{plot.name}{complete}{' (hidden)' if plot.hidden else ''}"

    return [naming.by_id(plot, plot.id, name(plot)) for plot in _not_vetoed(table)]


def named(table: Table, typed: str) -> Plot:
    found = choices(table)
    if naming.picked_id(typed) and not matches(typed, found):
        raise Gone("Plot")
    return pick(typed, found, "Plot", "`/plot start` proposes or starts one.")


def paid_this_session(table: Table, plot: Plot) -> list[Contribution]:
    session = table.session
    return table.ledger.find(Contribution, session=session.number, plot_id=plot.id) if session else []


def lead_among(table: Table, paid: list[Contribution]) -> str | None:
    return next((table.people[row.seat_id] for row in paid if leads(row.paid)), None)


def _views(table: Table) -> list[PlotView]:
    found, session = _not_vetoed(table), table.session
    paid = table.ledger.find(Contribution, session=session.number) if found and session else []
    return [
        PlotView(
            progress=progress(plot),
            lead=lead_among(table, [row for row in paid if row.plot_id == plot.id and plot.state in UNFINISHED]),
            id=plot.id,
            hidden=plot.hidden,
        )
        for plot in found
    ]


def views(table: Table) -> list[PlotView]:
    """The Plots that the whole table knows of."""
    return _views(table.public)


@query
def listing(table: Table) -> list[PlotView]:
    """A GM gets the hidden ones too."""
    return _views(table)


def plot_names(table: Table, typed: str, _: str | None) -> Choices:
    return suggest(typed, choices(table))
