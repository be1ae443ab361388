"""Instant death cutscenes: a pause in which each character is saved, or accepts their fate."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine import rules
from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.refusals import Gone, WhichOne
from engine.play.runner import action, query
from engine.play.shared import hazards, naming, open_effects, purses, softening
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.events import CutsceneOpened, Event, FateAccepted, Saved
from engine.records.rows import Character, Effect, EffectState, Fate, Origin, Peril
from engine.rules import PLOT_IMMUNITY_COST, Change, Kind, Level
from engine.rules.refusals import NotAllowed, NotNow
from engine.rules.twists import check_frying_pan
from engine.store import log


@dataclass(frozen=True)
class Cutscene:
    """The card: each character's part, after `receipt`. It is `over` once its session is."""

    receipt: Receipt[Event]
    parts: list[tuple[Who, Peril]]
    retired: frozenset[str] = frozenset()
    over: bool = False


@dataclass(frozen=True)
class Opened:
    cutscene: Cutscene
    user_ids: tuple[int, ...]
    immune: list[Who]
    warnings: list[tuple[Who, Words]]


class Means(StrEnum):
    THEME = "theme"
    IMMUNITY = "immunity"
    IMMUNITY_HELD = "immune"
    ADVANTAGE_HELD = "advantage"


@dataclass(frozen=True)
class Way:
    """One way out."""

    means: Means
    through: Words
    cost: int
    row: Effect | None = None

    @property
    def value(self) -> str:
        return f"{self.means}:{self.row.id if self.row else self.through}"[:100]


@dataclass(frozen=True)
class Escape:
    """`allies` are the others in peril. `willing` are the Complications that the saviour's own Twists can't soften."""

    peril: Peril
    victim: Character
    saviour: Character
    twists: int
    ways: list[Way]
    allies: tuple[Character, ...] = ()
    willing: tuple[Words, ...] = ()
    bound: int = 0


def _card(table: Table, cutscene_id: str, receipt: Receipt[Event]) -> Cutscene:
    parts = [
        (table.need(Character, peril.character_id).who, peril)
        for peril in table.ledger.find(Peril, cutscene_id=cutscene_id)
    ]
    return Cutscene(receipt, sorted(parts, key=lambda part: part[0].name.text.casefold()))


def view(table: Table, cutscene_id: str) -> Cutscene:
    """As it stands, with the receipt of its opening."""
    perils = table.ledger.find(Peril, cutscene_id=cutscene_id)
    opening = log.numbered(table.ledger, perils[0].turn) if perils else None
    if opening is None:
        raise Gone("cutscene")
    card = _card(table, cutscene_id, table.receipt(opening.action))
    retired = frozenset(peril.character_id for peril in perils if table.need(Character, peril.character_id).retired)
    return replace(card, retired=retired, over=not table.session or table.session.number != perils[0].session)


@action
def open_cutscene(table: Table, character: str, hazard: str, level: Level) -> Opened:
    table.require_gm("start a cutscene")
    session, words = table.require_session(), table.words(hazard, "hazard", limits.TITLE)
    named = naming.several(table, character)
    immune = {character: found for character in named if (found := hazards.against(table, character, words))}
    victims = [character for character in named if character not in immune]
    if not victims:
        names = ", ".join(character.name for character in named)
        raise NotNow("Plot Immunity keeps {} safe from “{}” for the rest of the session.", names, words)
    table.ledger.rely_on(*immune.values())
    cutscene_id = new_id()
    table.ledger.add_all(
        [Peril(cutscene_id, character.id, table.ledger.turn, session.number, words, level) for character in victims]
    )
    in_peril, left_out = (tuple(character.who for character in group) for group in (victims, immune))
    receipt = table.record(CutsceneOpened(cutscene_id, words, level, in_peril, left_out))
    user_ids = tuple(filter(None, dict.fromkeys(table.player(character).user_id for character in victims)))
    warnings = [found for character in victims for found in hazards.like(table, character, words)]
    return Opened(_card(table, cutscene_id, receipt), user_ids, list(left_out), warnings)


def _in_peril(table: Table, cutscene_id: str, character_id: str, *, allies: bool) -> tuple[Peril, Character]:
    """Whom a press is for: the one named, else the presser's own, else the only one left."""
    perils = table.ledger.find(Peril, cutscene_id=cutscene_id)
    if not perils:
        raise Gone("cutscene")
    table.require_same_session(perils[0].session, "cutscene")
    left = [(peril, table.need(Character, peril.character_id)) for peril in perils if peril.fate is Fate.IN_PERIL]
    left = [(peril, victim) for peril, victim in left if character_id in ("", victim.id) and not victim.retired]
    if not left:
        raise NotNow("That has been settled already.")
    if not table.is_gm:
        own = [pair for pair in left if table.owns(pair[1])]
        if not own and not (allies and table.active):
            raise NotAllowed("No character of yours is in peril here.")
        left = own or left
    if len(left) > 1:
        raise WhichOne([(victim.id, victim.name) for _, victim in left])
    return left[0]


def _in_hand(table: Table, peril: Peril) -> list[Effect]:
    """Advantages gained since the cutscene began that are big enough, and not used up. A Trivial one is never open."""
    gained = table.ledger.find(Effect, newest=10, character_id=peril.character_id, kind=Kind.ADVANTAGE)
    unused = [
        effect for effect in gained if effect.state is (EffectState.OPEN if effect.level.lasts else EffectState.OVER)
    ]
    return [effect for effect in unused if effect.turn > peril.turn and effect.level.price >= peril.level.price]


def _allies(table: Table, peril: Peril) -> tuple[Character, ...]:
    perils = table.ledger.find(Peril, cutscene_id=peril.cutscene_id, fate=Fate.IN_PERIL)
    others = {other.character_id for other in perils} - {peril.character_id}
    return tuple(character for character in table.characters if character.id in others and not table.owns(character))


def _escape(table: Table, cutscene_id: str, character_id: str) -> Escape:
    peril, victim = _in_peril(table, cutscene_id, character_id, allies=True)
    saviour = victim if table.is_gm or table.owns(victim) else naming.acting(table, None)
    allies = _allies(table, peril) if table.owns(victim) and not table.is_gm else ()
    willing, barred = softening.willing(table, victim), softening.is_willing(table, victim, peril.hazard)
    ways = [
        Way(Means.IMMUNITY_HELD, hazard, 0) for _, hazard in hazards.like(table, victim, peril.hazard) if not barred
    ]
    ways += [
        Way(Means.ADVANTAGE_HELD, effect.description, 0, effect)
        for effect in _in_hand(table, peril)
        if effect.description and not (barred and effect.seat_id == victim.seat_id)
    ]
    # With an ally's Advantage to use, or an ally to save, the form is still of use.
    check_frying_pan(willing=barred and not (ways or allies), own=saviour is victim)
    cost = rules.theme_cost(peril.level, free_effect_left=not purses.used_free_effect(table, saviour.seat_id))
    ways += [Way(Means.THEME, saviour.words(str(theme)), cost) for theme in saviour.sheet.themes]
    if saviour is victim:
        focuses = naming.focus_choices(victim.sheet)
        ways += [Way(Means.IMMUNITY, victim.words(choice.thing), PLOT_IMMUNITY_COST) for choice in focuses]
    if not ways:
        raise NotNow("{} has no Theme to help with. Add Themes with `/character edit`.", saviour.name)
    purse, distinct = purses.of(table, saviour), list({way.value: way for way in ways}.values())
    return Escape(
        peril, victim, saviour, purse.twists, distinct, allies, willing if saviour is victim else (), purse.bound
    )


escape = query(_escape)


@action
def save(table: Table, cutscene_id: str, character_id: str, how: str, description: str) -> Cutscene:
    found = _escape(table, cutscene_id, character_id)
    way = next((way for way in found.ways if way.value == how), None)
    if way is None and found.saviour is not found.victim:
        raise NotNow("An ally is saved with one of your Themes. The other ways out are for oneself.")
    if way is None:
        raise NotNow("That way out is no longer open. Press **Save** again.")
    peril, words = found.peril, table.any_words(description, "description", limits.DESCRIPTION)
    change: Change | None = None
    if way.means in (Means.THEME, Means.IMMUNITY):
        check_frying_pan(
            willing=softening.is_willing(table, found.victim, peril.hazard), own=found.saviour is found.victim
        )
    if way.means == Means.THEME:
        escaped = words or replace(peril.hazard, text=f"Escaped: {peril.hazard}")
        effect = open_effects.new_effect(table, found.victim, Kind.ADVANTAGE, peril.level, Origin.THEME, escaped)
        change = open_effects.buy_effect(
            table, found.saviour, replace(effect, through=way.through, state=EffectState.OVER)
        )
    elif way.means == Means.IMMUNITY:
        change = hazards.buy_immunity(table, found.victim, peril.hazard, way.through)
    elif way.row:
        table.ledger.update(replace(way.row, state=EffectState.OVER))
    else:
        table.ledger.rely_on(*hazards.held_by(table, found.victim))
    table.ledger.update(replace(peril, fate=Fate.SAVED, how=words or way.through))
    immunity = way.means in (Means.IMMUNITY, Means.IMMUNITY_HELD)
    event = Saved(found.victim.who, found.saviour.who, peril.hazard, way.through, words, immunity, change)
    return _card(table, cutscene_id, table.record(event, found.saviour))


@action
def accept_fate(table: Table, cutscene_id: str, character_id: str) -> Cutscene:
    peril, victim = _in_peril(table, cutscene_id, character_id, allies=False)
    if hazards.against(table, victim, peril.hazard) and not softening.is_willing(table, victim, peril.hazard):
        raise NotNow("{} has Plot Immunity to this. Press **Save** to use it, at no more cost.", victim.name)
    table.ledger.add(
        open_effects.new_effect(table, victim, Kind.COMPLICATION, Level.CRITICAL, Origin.CUTSCENE, peril.hazard)
    )
    table.ledger.update(replace(peril, fate=Fate.ACCEPTED))
    return _card(table, cutscene_id, table.record(FateAccepted(victim.who, peril.hazard), victim))
