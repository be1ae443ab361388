"""Instant death cutscenes: a pause in which each character is saved, or accepts their fate."""

from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.cutscenes import ways_out
from engine.play.cutscenes.ways_out import Means, Way
from engine.play.receipt import Receipt
from engine.play.refusals import Gone, WhichOne
from engine.play.runner import action, query
from engine.play.shared import hazards, naming, open_effects, purses, softening
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.events import CutsceneOpened, Event, FateAccepted, Saved
from engine.records.rows import Character, Effect, EffectState, Fate, Origin, Peril
from engine.rules import Change, Kind, Level
from engine.rules.refusals import NotAllowed, NotNow
from engine.rules.twists import check_frying_pan
from engine.store import log


@dataclass(frozen=True)
class Cutscene:
    """Each character's part in a cutscene, after the action in `receipt`. It is `over` once its session is."""

    receipt: Receipt[Event]
    parts: list[tuple[Who, Peril]]
    retired: frozenset[str] = frozenset()
    over: bool = False


@dataclass(frozen=True)
class Opened:
    cutscene: Cutscene
    user_ids: tuple[int, ...]
    immune: list[Who]


@dataclass(frozen=True)
class Escape:
    """The ways in which `saviour` can save `victim`. `twists` and `bound` are the saviour's."""

    peril: Peril
    victim: Character
    saviour: Character
    twists: int
    ways: list[Way]
    # The other players' characters in the same peril.
    allies: tuple[Character, ...] = ()
    # The hazard, if the saviour took it willingly, so that their own Twists can't save them from it.
    willing: tuple[Words, ...] = ()
    bound: int = 0
    # Plot Immunities in like words that the victim has bought since the cutscene began. Only the GM can count one.
    unjudged: tuple[Words, ...] = ()


def _card(table: Table, cutscene_id: str, receipt: Receipt[Event]) -> Cutscene:
    parts = [
        (table.need(Character, peril.character_id).who, peril)
        for peril in table.ledger.find(Peril, cutscene_id=cutscene_id)
    ]
    return Cutscene(receipt, sorted(parts, key=lambda part: part[0].name.text.casefold()))


def view(table: Table, cutscene_id: str) -> Cutscene:
    """The cutscene as it stands, with the receipt of its opening."""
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
        names = named[0].name if len(named) == 1 else f"all {len(named)} of them"
        raise NotNow("Plot Immunity keeps {} safe from “{}” for the rest of the session.", names, words)
    table.ledger.rely_on(*immune.values())
    cutscene_id = new_id()
    table.ledger.add_all(
        [Peril(cutscene_id, character.id, table.ledger.turn, session.number, words, level) for character in victims]
    )
    in_peril, left_out = (tuple(character.who for character in group) for group in (victims, immune))
    receipt = table.record(CutsceneOpened(cutscene_id, words, level, in_peril, left_out))
    user_ids = tuple(filter(None, dict.fromkeys(table.player(character).user_id for character in victims)))
    return Opened(_card(table, cutscene_id, receipt), user_ids, list(left_out))


def _in_peril(table: Table, cutscene_id: str, character_id: str, *, allies: bool) -> tuple[Peril, Character]:
    """A press is for the character named, or else the presser's own, or else the only one still in peril."""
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


def _allies(table: Table, peril: Peril) -> tuple[Character, ...]:
    perils = table.ledger.find(Peril, cutscene_id=peril.cutscene_id, fate=Fate.IN_PERIL)
    others = {other.character_id for other in perils} - {peril.character_id}
    return tuple(character for character in table.characters if character.id in others and not table.owns(character))


def _escape(table: Table, cutscene_id: str, character_id: str) -> Escape:
    peril, victim = _in_peril(table, cutscene_id, character_id, allies=True)
    saviour = victim if table.is_gm or table.owns(victim) else naming.acting(table, None)
    allies = _allies(table, peril) if table.owns(victim) and not table.is_gm else ()
    willing, held = softening.is_willing(table, victim, peril.hazard), hazards.held_by(table, victim)
    ways = ways_out.advantages_held(table, peril)
    if willing:
        ways = [way for way in ways if way.row and way.row.seat_id != victim.seat_id]
    else:
        ways = ways_out.immunities_held(table, peril, held) + ways
    # With an ally's Advantage to use, or an ally to save, the form is still of use.
    check_frying_pan(willing=willing and not (ways or allies), own=saviour is victim)
    ways += ways_out.themes(table, peril, saviour)
    if saviour is victim:
        ways += ways_out.new_immunities(victim)
    if not ways:
        raise NotNow("{} has no Theme to help with. Add Themes with `/character edit`.", saviour.name)

    judged = willing or table.is_gm or hazards.in_same_words(held, peril.hazard)
    alike = [] if judged else hazards.in_like_words(held, peril.hazard)
    purse = purses.of(table, saviour)
    return Escape(
        peril=peril,
        victim=victim,
        saviour=saviour,
        twists=purse.twists,
        ways=list({way.value: way for way in ways}.values()),
        allies=allies,
        willing=(peril.hazard,) if willing and saviour is victim else (),
        bound=purse.bound,
        unjudged=tuple(immunity.hazard for immunity in alike if immunity.turn > peril.turn),
    )


escape = query(_escape)


def _take_way(table: Table, found: Escape, way: Way, words: Words | None) -> tuple[Change | None, Effect | None]:
    """Pay for a way out, or use it up. It returns the change in Twists, and the Effect that saves, if any."""
    peril, victim = found.peril, found.victim
    if way.row:
        return None, table.ledger.update(replace(way.row, state=EffectState.OVER))
    if way.means is Means.IMMUNITY_HELD:
        table.ledger.rely_on(*hazards.held_by(table, victim))
        return None, None
    check_frying_pan(willing=bool(found.willing), own=True)
    if way.means is Means.IMMUNITY:
        return hazards.buy_immunity(table, victim, peril.hazard, way.through), None
    escaped = words or replace(peril.hazard, text=f"Escaped: {peril.hazard}")
    effect = open_effects.new_effect(table, victim, Kind.ADVANTAGE, peril.level, Origin.THEME, escaped)
    effect = replace(effect, through=way.through, state=EffectState.OVER)
    return open_effects.buy_effect(table, found.saviour, effect), effect


@action
def save(table: Table, cutscene_id: str, character_id: str, how: str, description: str) -> Cutscene:
    """`how` is the `value` of one of the ways that `escape` lists."""
    found = _escape(table, cutscene_id, character_id)
    way = next((way for way in found.ways if way.value == how), None)
    if way is None and found.saviour is not found.victim:
        raise NotNow("An ally is saved with one of your Themes. The other ways out are for oneself.")
    if way is None:
        raise NotNow("That way out is no longer open. Choose another.")
    words = table.any_words(description, "description", limits.DESCRIPTION)
    change, effect = _take_way(table, found, way, words)
    table.ledger.update(
        replace(found.peril, fate=Fate.SAVED, how=words or way.through, effect_id=effect.id if effect else None)
    )
    made = effect if way.means is Means.THEME else None
    event = Saved(
        who=found.victim.who,
        by=found.saviour.who,
        hazard=found.peril.hazard,
        through=way.through,
        description=words,
        immunity=way.means in (Means.IMMUNITY, Means.IMMUNITY_HELD),
        twists=change,
        effect_id=made.id if made else None,
        level=made.level if made else None,
    )
    return _card(table, cutscene_id, table.record(event, found.saviour))


@action
def accept_fate(table: Table, cutscene_id: str, character_id: str) -> Cutscene:
    peril, victim = _in_peril(table, cutscene_id, character_id, allies=False)
    immune = hazards.in_same_words(hazards.held_by(table, victim), peril.hazard)
    if immune and not softening.is_willing(table, victim, peril.hazard):
        raise NotNow("{} has Plot Immunity to this. Press **Save** to use it, at no more cost.", victim.name)
    table.ledger.add(
        open_effects.new_effect(table, victim, Kind.COMPLICATION, Level.CRITICAL, Origin.CUTSCENE, peril.hazard)
    )
    table.ledger.update(replace(peril, fate=Fate.ACCEPTED))
    return _card(table, cutscene_id, table.record(FateAccepted(victim.who, peril.hazard), victim))
