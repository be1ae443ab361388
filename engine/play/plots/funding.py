"""Putting Twists into a Plot: a player's payment, the GM's gift, and the bonus for a Complication."""

from dataclasses import dataclass, replace

from engine import rules
from engine.play import limits
from engine.play.plots import finding
from engine.play.receipt import Receipt
from engine.play.refusals import WhichOne
from engine.play.runner import action, query
from engine.play.shared import naming, purses, sheet_lines
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.events import Balance, PlotBonus, PlotFed, Progress
from engine.records.rows import Character, Contribution, Effect, Origin, Plot, PlotState
from engine.rules import MOST_TWISTS
from engine.rules.plots import FOLLOWER_LIMIT, PLOT_BONUS, leads
from engine.rules.refusals import BadInput, CannotAfford, NotNow, PlotLimit, within

AMOUNTS = range(1, limits.PLOT_PRICE + 1)


class Untied(BadInput):
    """A payment names no Theme or Core Value. This keeps the rest of it, so that a form can ask for just those."""

    def __init__(self, plot_id: str, character_id: str, amount: int) -> None:
        super().__init__("To put in {}, tie the Plot to one of your Themes and one of your Core Values.", amount)
        self.plot_id, self.character_id, self.amount = plot_id, character_id, amount


@dataclass(frozen=True)
class Payer:
    """A character who is about to pay into a Plot, and their player's Twists."""

    plot: Progress
    character: Character
    twists: int


def update(table: Table, plot: Plot) -> Progress:
    """Write a changed Plot. An open one that holds its price becomes complete, and waits for its outcome."""
    was_complete = table.need(Plot, plot.id).state is PlotState.COMPLETE
    if plot.state is PlotState.OPEN and plot.twists == plot.price:
        plot = replace(plot, state=PlotState.COMPLETE, awaits_outcome=plot.awaits_outcome or not was_complete)
    elif plot.state is not PlotState.COMPLETE:
        plot = replace(plot, awaits_outcome=False)
    return finding.progress(table.ledger.update(plot))


def _missing(plot: Plot) -> int:
    """How many Twists the Plot lacks. It refuses one that takes none."""
    if plot.state is PlotState.PROPOSED:
        raise NotNow("“{}” takes no Twists until the GM has priced it.", plot.name)
    if plot.state is not PlotState.OPEN:
        raise NotNow("“{}” is {}, so it takes no Twists.", plot.name, plot.state)
    return plot.price - plot.twists


def _ties(
    table: Table, plot: Plot, actor: Character, theme: str | None, value: str | None
) -> tuple[Words, Words] | None:
    """The Theme and Core Value. One that isn't named is the last that was given for this Plot, if the sheet has it."""
    if not (theme and value):
        earlier = table.ledger.find(Contribution, plot_id=plot.id, seat_id=actor.seat_id)
        themes = set(map(str, actor.sheet.themes))
        values = {rating.name for rating in actor.sheet.core_values}
        for row in sorted(earlier, key=lambda row: -row.session):
            if not theme and row.theme and row.theme.text in themes:
                theme = row.theme.text
            if not value and row.core_value and row.core_value.text in values:
                value = row.core_value.text
    if not (theme and value):
        return None
    return actor.words(str(sheet_lines.theme(actor, theme))), actor.words(sheet_lines.core_value(actor, value).name)


@query
def to_pay(table: Table, plot_id: str, character_id: str) -> Payer:
    plot, actor = finding.named(table, naming.value_of(plot_id)), naming.acting(table, naming.value_of(character_id))
    _allowed(table, plot, actor, offered=1)
    return Payer(finding.progress(plot), actor, purses.of(table, actor).twists)


@action
def add(
    table: Table, plot: str, amount: int, theme: str | None, core_value: str | None, character: str | None
) -> Receipt[PlotFed]:
    """A GM who names no character, Theme or Core Value adds Twists of their own, which cost nobody."""
    chosen = finding.named(table, plot)
    if character or theme or core_value or not table.is_gm:
        return _pay(table, chosen, amount, theme, core_value, character)
    return _give(table, chosen, amount)


@action
def give(table: Table, plot: str, amount: int) -> Receipt[PlotFed]:
    """The GM adds Twists of their own, which cost nobody."""
    table.require_gm("put free Twists into a Plot")
    return _give(table, finding.named(table, plot), amount)


def _give(table: Table, chosen: Plot, amount: int) -> Receipt[PlotFed]:
    given = min(_missing(chosen), within("The amount", amount, AMOUNTS))
    after = update(table, replace(chosen, twists=chosen.twists + given))
    return table.record(PlotFed(plot=after, amount=given, payer=None, ties=(), lead=False))


@action
def pay(table: Table, plot: str, amount: int, theme: str | None, core_value: str | None) -> Receipt[PlotFed]:
    """The caller's own character pays, even if the caller is a GM."""
    return _pay(table, finding.named(table, plot), amount, theme, core_value, None)


def _payment(offered: int, missing: int, paid_already: int, other_lead: str | None) -> int:
    try:
        return rules.plot_payment(offered, missing, paid_already, another_leads=other_lead is not None)
    except PlotLimit:
        left = f"you {'have put in your' if paid_already else 'can put in only'} {FOLLOWER_LIMIT} Twist"
        raise PlotLimit(f"{{}} leads this Plot this session, and {left}.", other_lead) from None


def _allowed(table: Table, plot: Plot, actor: Character, offered: int) -> tuple[int, Contribution | None]:
    """What would be paid, and the player's earlier payments this session. It refuses before any tie is asked for."""
    missing, twists = _missing(plot), purses.of(table, actor).twists
    paid = finding.paid_this_session(table, plot)
    stored = next((row for row in paid if row.seat_id == actor.seat_id), None)
    other_lead = finding.lead_among(table, [row for row in paid if row is not stored])
    given = _payment(offered, missing, stored.paid if stored else 0, other_lead)
    if given > twists:
        raise CannotAfford(given, twists)
    return given, stored


def _pay(
    table: Table, chosen: Plot, amount: int, theme: str | None, core_value: str | None, character: str | None
) -> Receipt[PlotFed]:
    _missing(chosen)
    offered = within("The amount", amount, AMOUNTS)
    if chosen.hidden:
        raise NotNow("“{}” is hidden, so no player can pay into it. `/plot manage` reveals it.", chosen.name)
    actor, session = naming.acting(table, character), table.require_session()
    given, stored = _allowed(table, chosen, actor, offered)
    if not (ties := _ties(table, chosen, actor, theme, core_value)):
        raise Untied(chosen.id, actor.id, given)

    before = stored or Contribution(session.number, chosen.id, actor.seat_id, paid=0)
    change, bound = purses.pay(table, actor, given, ties[0])
    own = replace(
        before, paid=before.paid + given, theme=ties[0], core_value=ties[1], paid_bound=before.paid_bound + bound
    )
    (table.ledger.update if stored else table.ledger.add)(own)

    after = update(table, replace(chosen, twists=chosen.twists + given))
    payer = Balance(actor.who, change, MOST_TWISTS)
    return table.record(PlotFed(plot=after, amount=given, payer=payer, ties=ties, lead=leads(own.paid)), actor)


@action
def bonus(table: Table, effect_id: str, plot_id: str) -> Receipt[PlotBonus]:
    """Once for each Complication that a player takes, the GM may give a Twist to them and one to a Plot."""
    table.require_gm("give the Plot bonus")
    effect = table.need(Effect, effect_id)
    table.require_same_session(effect.session, "Complication")
    if effect.plot_bonus or effect.origin not in (Origin.TAKEN, Origin.BAD_LUCK):
        raise NotNow("The Plot bonus is given once for each Complication that a player takes, and this one has had it.")
    plots = [plot for plot in finding.unfinished(table) if plot.state is PlotState.OPEN and plot_id in ("", plot.id)]
    if not plots:
        raise NotNow("No such Plot is open. `/plot start` begins one.")
    if len(plots) > 1:
        raise WhichOne([(plot.id, plot.name.text) for plot in plots], "For which Plot?")
    taker = table.need(Character, effect.character_id)
    table.ledger.update(replace(effect, plot_bonus=True))
    balance = Balance(taker.who, purses.refund(table, effect.seat_id or taker.seat_id, PLOT_BONUS), MOST_TWISTS)
    return table.record(PlotBonus(update(table, replace(plots[0], twists=plots[0].twists + PLOT_BONUS)), balance))
