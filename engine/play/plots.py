"""Plots: Twists pooled across sessions."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine import rules
from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.refusals import WhichOne
from engine.play.runner import action, query
from engine.play.shared import naming, purses
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.events import Balance, PlotBonus, PlotFed, PlotManaged, PlotStarted, Progress
from engine.records.rows import Character, Contribution, Effect, Origin, Plot, PlotState, Seat
from engine.rules import MOST_TWISTS
from engine.rules.names import Choice, name_key, pick
from engine.rules.plots import FOLLOWER_LIMIT, PLOT_BONUS, leads
from engine.rules.refusals import BadInput, NotNow, PlotLimit, within

_AMOUNTS = range(1, limits.PLOT_PRICE + 1)


class Decision(StrEnum):
    DELAY = "delay"
    RESUME = "resume"
    VETO = "veto"
    PRICE = "price"


class Untied(BadInput):
    """It carries the rest of the command, so that a form can ask for just what is missing."""

    def __init__(self, plot_id: str, character_id: str, amount: int) -> None:
        super().__init__("Tie the Plot to one of your Themes and one of your Core Values: `theme` and `core-value`.")
        self.plot_id, self.character_id, self.amount = plot_id, character_id, amount


@dataclass(frozen=True)
class PlotView:
    progress: Progress
    lead: str | None


def progress(plot: Plot) -> Progress:
    return Progress(plot.name, plot.twists, plot.price, plot.state)


def unfinished(table: Table) -> list[Plot]:
    return table.ledger.find(Plot, state=[PlotState.OPEN, PlotState.DELAYED])


def _recent(table: Table) -> list[Plot]:
    return unfinished(table) + table.ledger.find(Plot, newest=10, state=PlotState.COMPLETE)


def choices(table: Table) -> list[Choice[Plot]]:
    """A finished Plot is named so, which lets a new one of the same name go first."""
    suffixes = {PlotState.COMPLETE: " (complete)"}
    return [naming.by_id(plot, plot.id, plot.name.text + suffixes.get(plot.state, "")) for plot in _recent(table)]


def _named(table: Table, typed: str) -> Plot:
    return pick(typed, choices(table), "Plot", "The GM starts one with `/plot start`.")


def _paid(table: Table, plot: Plot) -> list[Contribution]:
    session = table.session
    return table.ledger.find(Contribution, session=session.number, plot_id=plot.id) if session else []


def _lead(table: Table, paid: list[Contribution]) -> str | None:
    return next((table.people[row.seat_id] for row in paid if leads(row.paid)), None)


def _missing(plot: Plot) -> int:
    if plot.state is not PlotState.OPEN:
        way_on = " The GM can resume it with `/plot manage`." if plot.state is PlotState.DELAYED else ""
        raise NotNow(f"“{{}}” is {plot.state}, so it takes no Twists.{way_on}", plot.name)
    return plot.price - plot.twists


def _update(table: Table, plot: Plot) -> Progress:
    full = plot.state is PlotState.OPEN and plot.twists == plot.price
    return progress(table.ledger.update(replace(plot, state=PlotState.COMPLETE) if full else plot))


def _check_room(table: Table, name: Words) -> None:
    namesakes = [plot for plot in table.ledger.find(Plot) if name_key(plot.name.text) == name_key(name.text)]
    others = unfinished(table)
    if any(plot in others for plot in namesakes):
        raise NotNow("There is already a Plot called “{}”. Add to it with `/plot add`.", name)
    limits.check(len(others) + 1, limits.OPEN_PLOTS, "unfinished Plots", "Finish one, or veto one with `/plot manage`.")
    # Undoing the end of an older one would give two Plots one name.
    table.ledger.rely_on(*namesakes)


def views(table: Table) -> list[PlotView]:
    return [PlotView(progress(plot), _lead(table, _paid(table, plot))) for plot in _recent(table)]


listing = query(views)


@action
def start(table: Table, name: str, price: int) -> Receipt[PlotStarted]:
    table.require_gm("start a Plot, since they name its price")
    words = table.words(name, "name", limits.TITLE)
    _check_room(table, words)
    plot = Plot(new_id(), table.ledger.turn, words, within("The price", price, _AMOUNTS))
    return table.record(PlotStarted(progress(table.ledger.add(plot))))


@action
def add(
    table: Table, plot: str, amount: int, theme: str | None, core_value: str | None, character: str | None
) -> Receipt[PlotFed]:
    """A GM who names no character, Theme or Core Value adds Twists of their own, which cost nobody."""
    chosen = _named(table, plot)
    missing, offered = _missing(chosen), within("The amount", amount, _AMOUNTS)
    if table.is_gm and not (character or theme or core_value):
        given = min(offered, missing)
        return table.record(
            PlotFed(_update(table, replace(chosen, twists=chosen.twists + given)), given, None, (), False)
        )
    actor, session = naming.acting(table, character), table.require_session()
    if not theme or not core_value:
        raise Untied(chosen.id, actor.id, offered)
    ties = (actor.words(str(naming.theme(actor, theme))), actor.words(naming.core_value(actor, core_value).name))
    paid = _paid(table, chosen)
    own = sum(row.paid for row in paid if row.seat_id == actor.seat_id)
    lead = _lead(table, [row for row in paid if row.seat_id != actor.seat_id])
    try:
        given = rules.plot_payment(offered, missing, own, another_leads=lead is not None)
    except PlotLimit:
        left = f"you {'have put in your' if own else 'can put in only'} {FOLLOWER_LIMIT} Twist"
        raise PlotLimit(f"{{}} leads this Plot this session, and {left}.", lead) from None
    change, bound = purses.pay(table, actor, given, ties[0])
    payer = Balance(actor.who, change, MOST_TWISTS)
    bound += sum(row.paid_bound for row in paid if row.seat_id == actor.seat_id)
    (table.ledger.update if own else table.ledger.add)(
        Contribution(session.number, chosen.id, actor.seat_id, own + given, paid_bound=bound)
    )
    after = _update(table, replace(chosen, twists=chosen.twists + given))
    return table.record(PlotFed(after, given, payer, ties, leads(own + given)), actor)


@action
def bonus(table: Table, effect_id: str, plot_id: str) -> Receipt[PlotBonus]:
    """Once per Complication taken: a Twist for the player, and one for a Plot."""
    table.require_gm("give the Plot bonus")
    effect = table.need(Effect, effect_id)
    table.require_same_session(effect.session, "Complication")
    if effect.plot_bonus or effect.origin not in (Origin.TAKEN, Origin.BAD_LUCK):
        raise NotNow("The Plot bonus is given once for each Complication that a player takes, and this one has had it.")
    plots = [plot for plot in unfinished(table) if plot.state is PlotState.OPEN and plot_id in ("", plot.id)]
    if not plots:
        raise NotNow("No such Plot is open. `/plot start` begins one.")
    if len(plots) > 1:
        raise WhichOne([(plot.id, plot.name.text) for plot in plots], "For which Plot?")
    taker = table.need(Character, effect.character_id)
    table.ledger.update(replace(effect, plot_bonus=True))
    balance = Balance(taker.who, purses.refund(table, effect.seat_id or taker.seat_id, PLOT_BONUS), MOST_TWISTS)
    return table.record(PlotBonus(_update(table, replace(plots[0], twists=plots[0].twists + PLOT_BONUS)), balance))


@action
def manage(table: Table, plot: str, decision: Decision, price: int | None) -> Receipt[PlotManaged]:
    table.require_gm("manage a Plot")
    chosen, refunds = _named(table, plot), []
    if decision is Decision.PRICE and price is None:
        raise BadInput("Give the new `price` too.")
    changed = (
        chosen
        if price is None
        else replace(chosen, price=within("The price", price, _AMOUNTS[max(0, chosen.twists - 1) :]))
    )
    if decision is Decision.VETO:
        changed = replace(changed, state=PlotState.VETOED)
        for paid in _paid(table, chosen):
            seat = table.need(Seat, paid.seat_id)
            named = table.need(Character, seat.active_id).who if seat.active_id else Who(Words(seat.name, seat.id))
            refunds.append(Balance(named, purses.refund(table, paid.seat_id, paid.paid, paid.paid_bound), MOST_TWISTS))
    elif decision is Decision.DELAY:
        changed = replace(changed, state=PlotState.DELAYED)
    elif decision is Decision.RESUME or chosen.state is PlotState.COMPLETE:
        changed = replace(changed, state=PlotState.OPEN)
    if chosen.state is PlotState.COMPLETE and decision is not Decision.VETO:
        _check_room(table, chosen.name)
    after = _update(table, changed)
    if after == progress(chosen):
        raise NotNow("“{}” is like that already, so nothing changed.", chosen.name)
    return table.record(PlotManaged(after, tuple(refunds)))
