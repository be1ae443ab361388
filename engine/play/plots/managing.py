"""Starting or proposing a Plot, and the GM's decisions about one."""

from dataclasses import replace
from enum import StrEnum

from engine.formats.scores import read_number
from engine.play import limits
from engine.play.plots import finding, funding
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared import naming, purses
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.events import Balance, PlotManaged, PlotStarted, Progress
from engine.records.rows import Character, Contribution, Plot, PlotState, Seat
from engine.rules import MOST_TWISTS
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow, within


class Decision(StrEnum):
    DELAY = "delay"
    RESUME = "resume"
    VETO = "veto"
    PRICE = "price"
    REVEAL = "reveal"
    RENAME = "rename"


def _check_name_is_free(table: Table, plot: Plot) -> None:
    """No two unfinished Plots share a name. A hidden one doesn't stop a player, who would learn of it that way."""
    key = name_key(plot.name.text)
    namesakes = [other for other in table.ledger.find(Plot) if other.id != plot.id and name_key(other.name.text) == key]
    if any(other.state in finding.UNFINISHED for other in namesakes):
        raise NotNow("There is already a Plot called “{}”. `/plot list` shows it.", plot.name)
    # Undoing the end of an older one would give two Plots one name.
    table.ledger.rely_on(*namesakes)


@query
def gms(table: Table) -> list[int]:
    """The Discord ids of those to tell of the caller's proposal."""
    return [seat.user_id for seat in table.gms if seat.user_id and seat != table.me]


@query
def to_start(table: Table) -> bool:
    """Whether the caller is a GM, who names a price. Someone who can't even propose a Plot is refused."""
    if not table.is_gm:
        naming.acting(table, None)
    return table.is_gm


@action
def start(table: Table, name: str, price: int | None = None, hidden: bool = False) -> Receipt[PlotStarted]:
    """Without a price, it is a player's proposal."""
    if hidden:
        table.require_gm("keep a Plot hidden")
    if price is not None:
        table.require_gm("name a Plot's price. Leave out `price` to propose it")
    elif table.is_gm and (hidden or not table.active):
        raise BadInput("Name its `price` too. Only a player's proposal goes without one.")
    else:
        naming.acting(table, None)
    words = table.words(name, "name", limits.TITLE)
    plot = Plot(id=new_id(), turn=table.ledger.turn, name=words, price=0, state=PlotState.PROPOSED, hidden=hidden)
    _check_name_is_free(table, plot)
    if price is not None:
        plot = replace(plot, price=within("The price", price, funding.AMOUNTS), state=PlotState.OPEN)
    return table.record(PlotStarted(finding.progress(table.ledger.add(plot)), plot.id))


def _proposal(table: Table, plot: str) -> Plot:
    chosen = finding.named(table, plot)
    if chosen.state is not PlotState.PROPOSED:
        raise NotNow("“{}” has its price already. `/plot manage` changes it.", chosen.name)
    return chosen


@query
def to_price(table: Table, plot: str) -> Progress:
    table.require_gm("price a Plot")
    return finding.progress(_proposal(table, plot))


@action
def answer_proposal(table: Table, plot: str, price: str | None) -> Receipt[PlotManaged]:
    """`price` is as it was typed, or None for a veto."""
    table.require_gm("price or veto a Plot")
    chosen = _proposal(table, plot)
    if price is None:
        return _decide(table, chosen, Decision.VETO, None)
    if (number := read_number(price)) is None:
        raise BadInput("The price is a whole number of Twists, and “{}” isn't one.", price)
    return _decide(table, chosen, Decision.PRICE, number)


@query
def to_manage(table: Table, plot: str) -> finding.PlotView:
    table.require_gm("manage a Plot")
    chosen = finding.named(table, plot)
    return finding.PlotView(progress=finding.progress(chosen), lead=None, id=chosen.id, hidden=chosen.hidden)


@action
def manage(
    table: Table, plot: str, decision: Decision, price: int | None, name: str | None = None
) -> Receipt[PlotManaged]:
    """A new `price` or `name` is taken with any decision."""
    table.require_gm("manage a Plot")
    return _decide(table, finding.named(table, plot), decision, price, table.any_words(name, "name", limits.TITLE))


def _state_after(plot: Plot, decision: Decision, price: int | None) -> PlotState:
    """A Plot that is open here becomes complete when it is written, if it holds its price."""
    if decision is Decision.VETO:
        return PlotState.VETOED
    if decision is Decision.RENAME and price is None:
        return plot.state
    if decision is Decision.DELAY or (plot.state is PlotState.DELAYED and decision is not Decision.RESUME):
        return PlotState.DELAYED
    return PlotState.OPEN


def _check_decision(plot: Plot, decision: Decision, price: int | None, name: Words | None) -> None:
    if decision is Decision.REVEAL and not plot.hidden:
        raise NotNow("“{}” isn't hidden, so nothing changed.", plot.name)
    if plot.outcome and (price is not None or decision not in (Decision.RENAME, Decision.REVEAL)):
        raise NotNow("“{}” has bought its outcome, so it is over. It can only be renamed or revealed.", plot.name)
    if decision is Decision.RENAME and name is None:
        raise BadInput("Give the new `name` too.")
    needs_price = decision is Decision.PRICE or not (plot.price or decision in (Decision.VETO, Decision.RENAME))
    if needs_price and price is None:
        raise BadInput("Give the new `price` too.")
    if price is not None:
        within("The price", price, range(max(1, plot.twists), limits.PLOT_PRICE + 1))


def _refund(table: Table, paid: Contribution) -> Balance:
    seat = table.need(Seat, paid.seat_id)
    who = table.need(Character, seat.active_id).who if seat.active_id else Who(Words(seat.name, seat.id))
    return Balance(who, purses.refund(table, seat.id, paid.paid, paid.paid_bound), MOST_TWISTS)


def _decide(
    table: Table, plot: Plot, decision: Decision, price: int | None, name: Words | None = None
) -> Receipt[PlotManaged]:
    _check_decision(plot, decision, price, name)
    veto, reveal = decision is Decision.VETO, decision is Decision.REVEAL
    renamed = name is not None and name.text != plot.name.text
    changed = replace(
        plot,
        name=name if name and renamed else plot.name,
        price=price or plot.price,
        state=_state_after(plot, decision, price),
        hidden=plot.hidden and not reveal,
    )
    refunds = tuple(_refund(table, paid) for paid in finding.paid_this_session(table, plot)) if veto else ()
    if not veto and (reveal or renamed or plot.state is PlotState.COMPLETE):
        _check_name_is_free(table, changed)
    after = funding.update(table, changed)
    if after == finding.progress(plot) and not reveal:
        raise NotNow("“{}” is like that already, so nothing changed.", plot.name)
    # What it was while hidden stays the GM's secret.
    event = PlotManaged(plot=after, refunds=refunds, was=None if reveal else finding.progress(plot), revealed=reveal)
    return table.record(event, publish=reveal, final=reveal)
