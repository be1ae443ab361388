"""Earning Twists: Complications that players take, and Bad Luck that the GM offers."""

from dataclasses import dataclass, replace

from engine import rules
from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.refusals import Gone
from engine.play.runner import action
from engine.play.shared import hazards, naming, open_effects, purses
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.events import BadLuckDeclined, BadLuckOffered, ComplicationTaken, Event
from engine.records.rows import Character, Offer, Origin, Plot, PlotState
from engine.rules import Kind, Level, Payout
from engine.rules.refusals import NotNow
from engine.store import log


@dataclass(frozen=True)
class Offered:
    receipt: Receipt[BadLuckOffered]
    user_id: int | None
    warnings: list[tuple[Who, Words]]


@dataclass(frozen=True)
class OfferView:
    """`receipt` is its answer's or, until then, its own. It is `over` if it has no answer to show and takes none."""

    id: str
    receipt: Receipt[Event]
    over: bool = False


def offer_view(table: Table, offer_id: str) -> OfferView:
    offer = table.need(Offer, offer_id)
    last = log.numbered(table.ledger, offer.turn)
    if last is None:
        raise Gone("offer")
    running = table.session and table.session.number == offer.session
    stands = offer.open and running and not table.need(Character, offer.character_id).retired
    return OfferView(offer.id, table.receipt(last.action), isinstance(last.action.event, BadLuckOffered) and not stands)


def plots_open(table: Table) -> bool:
    return table.ledger.public.count(Plot, state=PlotState.OPEN) > 0


def _terms(
    character: Character, level: Level, core_value: str | None, *, bad_luck: bool
) -> tuple[Payout, Words | None]:
    value = naming.core_value(character, core_value) if core_value else None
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


@action
def take(
    table: Table, level: Level, description: str, core_value: str | None = None, character: str | None = None
) -> Receipt[ComplicationTaken]:
    actor = naming.acting(table, character)
    table.require_session()
    words = table.words(description, "description", limits.DESCRIPTION)
    return _suffer(table, actor, words, *_terms(actor, level, core_value, bad_luck=False), Origin.TAKEN)


@action
def offer_bad_luck(table: Table, character: str, level: Level, description: str, core_value: str | None) -> Offered:
    table.require_gm("offer Bad Luck")
    session, victim = table.require_session(), naming.player_character(table, character)
    words = table.words(description, "description", limits.DESCRIPTION)
    if immunity := hazards.against(table, victim, words):
        raise NotNow("{} has Plot Immunity to “{}” for the rest of the session.", victim.name, immunity.hazard)
    payout, value = _terms(victim, level, core_value, bad_luck=True)
    offer = table.ledger.add(Offer(new_id(), table.ledger.turn, session.number, victim.id, words, payout, value))
    receipt = table.record(BadLuckOffered(victim.who, offer.id, words, payout, value))
    return Offered(receipt, table.player(victim).user_id, hazards.like(table, victim, words))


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
        return _suffer(table, actor, offer.description, offer.payout, offer.core_value, Origin.BAD_LUCK)
    return table.record(BadLuckDeclined(actor.who, offer.description), actor)
