"""Plot Immunity. It binds the GM: the same words are the same hazard, and for like words the GM judges."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from engine.play import countering, limits, naming, purses
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.events import ImmunityBought
from engine.records.rows import Character, Immunity
from engine.rules import PLOT_IMMUNITY_COST, Change
from engine.rules.names import name_key
from engine.rules.refusals import NotNow

_FILLER = frozenset(
    {
        "the",
        "and",
        "any",
        "all",
        "for",
        "with",
        "from",
        "into",
        "being",
        "getting",
        "you",
        "your",
        "her",
        "his",
        "their",
    }
)


def _stems(key: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in re.findall(r"\w{3,}", key) if word not in _FILLER}


def like(table: Table, character: Character, hazard: Words) -> list[tuple[Who, Words]]:
    """The character's immunities that are worded much like `hazard`."""
    key = _key(hazard)
    return [
        (character.who, one.hazard)
        for one in held_by(table, character)
        if _stems(key) & _stems(other := _key(one.hazard)) or SequenceMatcher(None, key, other).ratio() >= 0.75
    ]


def held_by(table: Table, character: Character) -> list[Immunity]:
    session = table.session
    return table.ledger.find(Immunity, session=session.number, character_id=character.id) if session else []


def against(table: Table, character: Character, hazard: Words) -> Immunity | None:
    return next((one for one in held_by(table, character) if _key(one.hazard) == _key(hazard)), None)


def _key(hazard: Words) -> str:
    return name_key(hazard.text).rstrip(".!")


def buy(table: Table, actor: Character, hazard: Words, through: Words) -> Change:
    session = table.require_session()
    if same := against(table, actor, hazard):
        raise NotNow("{} is already immune to “{}” this session, so nothing was spent.", actor.name, same.hazard)
    change = purses.pay(table, actor, PLOT_IMMUNITY_COST)
    table.ledger.put(Immunity(new_id(), table.ledger.turn, session.number, actor.id, hazard, through))
    return change


@action
def plot_immunity(
    table: Table, hazard: str, through: str, counters: str | None = None, character: str | None = None
) -> Receipt[ImmunityBought]:
    actor = naming.acting(table, character)
    table.require_session()
    focus, words = actor.words(naming.focus(actor, through)), table.words(hazard, "hazard", limits.TITLE)
    countered = countering.countered(table, actor, counters)
    change = buy(table, actor, words, focus)
    event = ImmunityBought(actor.who, words, focus, change, countered.description if countered else None)
    return replace(table.record(event, actor), willing=countering.willing(table, actor))
