"""Earning Twists: Complications that players take, and Bad Luck that the GM offers."""

from dataclasses import dataclass, replace

from engine import rules
from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.refusals import Gone
from engine.play.runner import action
from engine.play.shared import hazards, naming, open_effects, purses, sheet_lines
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.base import Words, new_id
from engine.records.events import BadLuckDeclined, BadLuckOffered, ComplicationTaken, Event
from engine.records.rows import Character, Offer, Origin, Plot, PlotState
from engine.rules import MOST_TWISTS, Kind, Level, Payout
from engine.rules.refusals import NotNow
from engine.store import log


@dataclass(frozen=True)
class Offered:
    receipt: Receipt[BadLuckOffered]
    user_id: int | None
    twists: int | None = None


@dataclass(frozen=True)
class OfferView:
    """An offer of Bad Luck. `receipt` is that of its answer, or until then its own.

    It is `over` if it lapsed unanswered. `twists` is the balance that accepting would add to.
    """

    id: str
    receipt: Receipt[Event]
    over: bool = False
    twists: int | None = None


def offer_view(table: Table, offer_id: str) -> OfferView:
    offer = table.need(Offer, offer_id)
    last = log.numbered(table.ledger, offer.turn)
    if last is None:
        raise Gone("offer")
    running = table.session and table.session.number == offer.session
    victim = table.need(Character, offer.character_id)
    stands = offer.open and running and not victim.retired
    lapsed = isinstance(last.action.event, BadLuckOffered) and not stands
    return OfferView(offer.id, table.receipt(last.action), over=lapsed, twists=_balance(table, victim))


def _balance(table: Table, character: Character) -> int | None:
    purse = purses.find(table, character.seat_id)
    return purse.twists if purse else None


def plots_open(table: Table) -> bool:
    return table.ledger.public.count(Plot, state=PlotState.OPEN) > 0


def _terms(
    character: Character, level: Level, core_value: str | None, *, bad_luck: bool
) -> tuple[Payout, Words | None]:
    value = sheet_lines.core_value(character, core_value) if core_value else None
    payout = rules.complication_payout(level, character.sheet.tech, value, bad_luck=bad_luck)
    return payout, character.words(value.name) if value else None


def _suffer(
    table: Table, actor: Character, description: Words, payout: Payout, core_value: Words | None, origin: Origin
) -> Receipt[ComplicationTaken]:
    change = purses.earn(table, actor, payout.amount)
    effect = open_effects.new_effect(table, actor, Kind.COMPLICATION, payout.level, origin, description)
    table.ledger.add(replace(effect, seat_id=actor.seat_id, willing=True))
    event = ComplicationTaken(actor.who, effect.id, description, payout, core_value, change, origin is Origin.BAD_LUCK)
    return replace(table.record(event, actor), plots_open=plots_open(table))


def _check_is_trouble(table: Table, actor: Character, description: Words) -> None:
    if immunity := hazards.in_same_words(hazards.held_by(table, actor), description):
        raise NotNow(
            "{} has Plot Immunity to “{}”, so it is no trouble, and can't be taken.", actor.name, immunity.hazard
        )


def _warn_of_the_cap(table: Table, actor: Character, payout: Payout, twists_seen: int | None) -> None:
    change = rules.gain(purses.of(table, actor).twists, payout.amount)
    if change.lost and (twists_seen is None or twists_seen < change.before):
        wording = f"{{}} has {{}}/{MOST_TWISTS}, so this gains {{}}, with {{}} lost to the cap. Take it anyway?"
        ask(table.caller, AskFirst(wording, actor.name, change.before, change.amount or "nothing", change.lost))


@action
def take(
    table: Table,
    level: Level,
    description: str,
    core_value: str | None = None,
    character: str | None = None,
    twists_seen: int | None = None,
) -> Receipt[ComplicationTaken]:
    """It asks before the cap eats a gain, unless a form showed the gains for a balance of `twists_seen` or more."""
    actor = naming.acting(table, character)
    table.require_session()
    words = table.words(description, "description", limits.DESCRIPTION)
    payout, value = _terms(actor, level, core_value, bad_luck=False)
    _check_is_trouble(table, actor, words)
    _warn_of_the_cap(table, actor, payout, twists_seen)
    return _suffer(table, actor, words, payout, value, Origin.TAKEN)


@action
def offer_bad_luck(table: Table, character: str, level: Level, description: str, core_value: str | None) -> Offered:
    table.require_gm("offer Bad Luck")
    session, victim = table.require_session(), naming.player_character(table, character)
    words = table.words(description, "description", limits.DESCRIPTION)
    payout, value = _terms(victim, level, core_value, bad_luck=True)
    hazards.check(table, [(victim, words)])
    offer = table.ledger.add(Offer(new_id(), table.ledger.turn, session.number, victim.id, words, payout, value))
    receipt = table.record(BadLuckOffered(victim.who, offer.id, words, payout, value))
    return Offered(receipt, table.player(victim).user_id, _balance(table, victim))


@action
def answer_offer(table: Table, offer_id: str, *, accept: bool) -> Receipt[ComplicationTaken | BadLuckDeclined]:
    offer = table.need(Offer, offer_id)
    actor = table.need(Character, offer.character_id)
    table.require_control(actor)
    table.require_same_session(offer.session, "offer")
    if actor.retired:
        raise NotNow("{} has retired, so the offer has lapsed.", actor.name)
    if not offer.open:
        raise NotNow("That offer has been answered already.")
    table.ledger.update(replace(offer, open=False, turn=table.ledger.turn))
    if accept:
        _check_is_trouble(table, actor, offer.description)
        return _suffer(table, actor, offer.description, offer.payout, offer.core_value, Origin.BAD_LUCK)
    return table.record(BadLuckDeclined(actor.who, offer.description), actor)
