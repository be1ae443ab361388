"""Plots: Twists pooled across sessions."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine import rules
from engine.formats.scores import read_number
from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.refusals import Gone, WhichOne
from engine.play.runner import action, query
from engine.play.shared import naming, purses
from engine.play.shared.suggestions import Choices
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.events import Balance, PlotBonus, PlotFed, PlotManaged, PlotStarted, Progress
from engine.records.rows import Character, Contribution, Effect, Origin, Plot, PlotState, Seat
from engine.rules import MOST_TWISTS
from engine.rules.names import Choice, matches, name_key, pick, suggest
from engine.rules.plots import FOLLOWER_LIMIT, PLOT_BONUS, leads
from engine.rules.refusals import BadInput, NotNow, PlotLimit, within

_AMOUNTS = range(1, limits.PLOT_PRICE + 1)
_UNFINISHED = [PlotState.PROPOSED, PlotState.OPEN, PlotState.DELAYED]


class Decision(StrEnum):
    DELAY = "delay"
    RESUME = "resume"
    VETO = "veto"
    PRICE = "price"
    REVEAL = "reveal"


class Untied(BadInput):
    """It carries the rest of the command, so that a form can ask for just what is missing."""

    def __init__(self, plot_id: str, character_id: str, amount: int) -> None:
        super().__init__("Tie the Plot to one of your Themes and one of your Core Values: `theme` and `core-value`.")
        self.plot_id, self.character_id, self.amount = plot_id, character_id, amount


@dataclass(frozen=True)
class PlotView:
    progress: Progress
    lead: str | None
    id: str = ""
    hidden: bool = False


def progress(plot: Plot) -> Progress:
    return Progress(plot.name, plot.twists, plot.price, plot.state, plot.id)


def unfinished(table: Table) -> list[Plot]:
    """As the table knows them."""
    return table.ledger.public.find(Plot, state=_UNFINISHED)


def proposed(table: Table) -> list[Plot]:
    """Those that wait for the GM's price."""
    return table.ledger.find(Plot, state=PlotState.PROPOSED)


def _recent(table: Table) -> list[Plot]:
    return table.ledger.find(Plot, state=_UNFINISHED) + table.ledger.find(Plot, newest=10, state=PlotState.COMPLETE)


def choices(table: Table) -> list[Choice[Plot]]:
    """A finished or hidden Plot is named so, which lets another of the same name go first."""

    def name(plot: Plot) -> str:
        return plot.name.text + " (complete)" * (plot.state is PlotState.COMPLETE) + " (hidden)" * plot.hidden

    return [naming.by_id(plot, plot.id, name(plot)) for plot in _recent(table)]


def _named(table: Table, typed: str) -> Plot:
    found = choices(table)
    if naming.picked_id(typed) and not matches(typed, found):
        raise Gone("Plot")
    return pick(typed, found, "Plot", "`/plot start` proposes or starts one.")


def _paid(table: Table, plot: Plot) -> list[Contribution]:
    session = table.session
    return table.ledger.find(Contribution, session=session.number, plot_id=plot.id) if session else []


def _lead(table: Table, paid: list[Contribution]) -> str | None:
    return next((table.people[row.seat_id] for row in paid if leads(row.paid)), None)


def _missing(plot: Plot) -> int:
    if plot.state is PlotState.PROPOSED:
        raise NotNow("“{}” takes no Twists until the GM has priced it.", plot.name)
    if plot.state is not PlotState.OPEN:
        way_on = " The GM can resume it with `/plot manage`." if plot.state is PlotState.DELAYED else ""
        raise NotNow(f"“{{}}” is {plot.state}, so it takes no Twists.{way_on}", plot.name)
    return plot.price - plot.twists


def _update(table: Table, plot: Plot) -> Progress:
    full = plot.state is PlotState.OPEN and plot.twists == plot.price
    return progress(table.ledger.update(replace(plot, state=PlotState.COMPLETE) if full else plot))


def _check_name_is_free(table: Table, plot: Plot) -> None:
    """For a Plot that is about to be unfinished. A hidden namesake is no bar to a player, who would learn of it."""
    key = name_key(plot.name.text)
    namesakes = [other for other in table.ledger.find(Plot) if other.id != plot.id and name_key(other.name.text) == key]
    if any(other.state in _UNFINISHED for other in namesakes):
        raise NotNow("There is already a Plot called “{}”. `/plot list` shows it.", plot.name)
    # Undoing the end of an older one would give two Plots one name.
    table.ledger.rely_on(*namesakes)


def _ties(
    table: Table, plot: Plot, actor: Character, theme: str | None, value: str | None
) -> tuple[Words, Words] | None:
    """What isn't named stays as the player last gave it for this Plot, while it is on the sheet."""
    if not (theme and value):
        sheet, earlier = actor.sheet, table.ledger.find(Contribution, plot_id=plot.id, seat_id=actor.seat_id)
        themes, values = set(map(str, sheet.themes)), {rating.name for rating in sheet.core_values}
        for row in sorted(earlier, key=lambda row: -row.session):
            theme = theme or (str(row.theme) if row.theme and str(row.theme) in themes else None)
            value = value or (str(row.core_value) if row.core_value and str(row.core_value) in values else None)
    if not (theme and value):
        return None
    return actor.words(str(naming.theme(actor, theme))), actor.words(naming.core_value(actor, value).name)


def _view(table: Table, plot: Plot) -> PlotView:
    return PlotView(progress(plot), _lead(table, _paid(table, plot)), plot.id, plot.hidden)


def views(table: Table) -> list[PlotView]:
    """As the table knows them."""
    return [_view(table, plot) for plot in _recent(table.public)]


@query
def listing(table: Table) -> list[PlotView]:
    """A GM gets the hidden ones too."""
    return [_view(table, plot) for plot in _recent(table)]


@query
def gms(table: Table) -> list[int]:
    """The Discord ids of those to tell of the caller's proposal."""
    return [seat.user_id for seat in table.seats if seat.gm and seat.user_id and seat != table.me]


@query
def to_price(table: Table, plot: str) -> Progress:
    table.require_gm("price a Plot")
    return progress(_proposal(table, plot))


def _proposal(table: Table, plot: str) -> Plot:
    chosen = _named(table, plot)
    if chosen.state is not PlotState.PROPOSED:
        raise NotNow("“{}” has its price already. `/plot manage` changes it.", chosen.name)
    return chosen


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
    plot = Plot(new_id(), table.ledger.turn, table.words(name, "name", limits.TITLE), 0, 0, PlotState.PROPOSED, hidden)
    _check_name_is_free(table, plot)
    if price is not None:
        plot = replace(plot, price=within("The price", price, _AMOUNTS), state=PlotState.OPEN)
    return table.record(PlotStarted(progress(table.ledger.add(plot)), plot.id))


@action
def add(
    table: Table, plot: str, amount: int, theme: str | None, core_value: str | None, character: str | None
) -> Receipt[PlotFed]:
    """A GM who names no character, Theme or Core Value adds Twists of their own, which cost nobody."""
    chosen = _named(table, plot)
    if character or theme or core_value or not table.is_gm:
        return _pay(table, chosen, amount, theme, core_value, character)
    given = min(_missing(chosen), within("The amount", amount, _AMOUNTS))
    after = _update(table, replace(chosen, twists=chosen.twists + given))
    return table.record(PlotFed(after, given, None, (), False))


@action
def pay(table: Table, plot: str, amount: int, theme: str | None, core_value: str | None) -> Receipt[PlotFed]:
    """As the caller's own character, even for a GM."""
    return _pay(table, _named(table, plot), amount, theme, core_value, None)


def _pay(
    table: Table, chosen: Plot, amount: int, theme: str | None, core_value: str | None, character: str | None
) -> Receipt[PlotFed]:
    missing, offered = _missing(chosen), within("The amount", amount, _AMOUNTS)
    if chosen.hidden:
        raise NotNow("“{}” is hidden, so no player can pay into it. `/plot manage` reveals it.", chosen.name)
    actor, session = naming.acting(table, character), table.require_session()
    if not (ties := _ties(table, chosen, actor, theme, core_value)):
        raise Untied(chosen.id, actor.id, offered)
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
        Contribution(session.number, chosen.id, actor.seat_id, own + given, *ties, paid_bound=bound)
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
    return _rule(table, _named(table, plot), decision, price)


@action
def answer_proposal(table: Table, plot: str, price: str | None) -> Receipt[PlotManaged]:
    """With the price as it was typed, or None for a veto."""
    table.require_gm("price or veto a Plot")
    chosen = _proposal(table, plot)
    if price is None:
        return _rule(table, chosen, Decision.VETO, None)
    if (number := read_number(price)) is None:
        raise BadInput("The price is a whole number of Twists, and “{}” isn't one.", price)
    return _rule(table, chosen, Decision.PRICE, number)


def _state_after(plot: Plot, decision: Decision) -> PlotState:
    if decision is Decision.VETO:
        return PlotState.VETOED
    if decision is Decision.DELAY or (plot.state is PlotState.DELAYED and decision is not Decision.RESUME):
        return PlotState.DELAYED
    return PlotState.OPEN


def _refund(table: Table, paid: Contribution) -> Balance:
    seat = table.need(Seat, paid.seat_id)
    named = table.need(Character, seat.active_id).who if seat.active_id else Who(Words(seat.name, seat.id))
    return Balance(named, purses.refund(table, seat.id, paid.paid, paid.paid_bound), MOST_TWISTS)


def _rule(table: Table, plot: Plot, decision: Decision, price: int | None) -> Receipt[PlotManaged]:
    veto, reveal = decision is Decision.VETO, decision is Decision.REVEAL
    if reveal and not plot.hidden:
        raise NotNow("“{}” isn't hidden, so nothing changed.", plot.name)
    if price is None and (decision is Decision.PRICE or not (plot.price or veto)):
        raise BadInput("Give the new `price` too.")
    changed = replace(plot, state=_state_after(plot, decision), hidden=plot.hidden and not reveal)
    if price is not None:
        changed = replace(changed, price=within("The price", price, _AMOUNTS[max(0, plot.twists - 1) :]))
    refunds = tuple(_refund(table, paid) for paid in _paid(table, plot)) if veto else ()
    if reveal or (plot.state is PlotState.COMPLETE and not veto):
        _check_name_is_free(table, plot)
    after = _update(table, changed)
    if after == progress(plot) and not reveal:
        raise NotNow("“{}” is like that already, so nothing changed.", plot.name)
    # What it was while hidden stays the GM's secret.
    event = PlotManaged(after, refunds, None if reveal else progress(plot), reveal)
    return table.record(event, publish=reveal, final=reveal)


def plot_names(table: Table, typed: str, _: str | None) -> Choices:
    return suggest(typed, choices(table))
