"""Plot Immunity binds the GM: the same words are the same hazard, and for like words the GM judges."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from engine.play.shared import purses
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.rows import Character, Immunity
from engine.rules import PLOT_IMMUNITY_COST, Change
from engine.rules.names import search_key
from engine.rules.refusals import NotNow

_SHORT = 30
_WORD = re.compile(r"\w{3,}")
_FILLER = {"the", "and", "any", "all", "for", "with", "from", "into", "being", "getting"}
_FILLER |= {"you", "your", "her", "his", "their"}


def _key(hazard: object) -> str:
    return search_key(str(hazard)).rstrip(".!")


def _stems(key: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in _WORD.findall(key) if word not in _FILLER}


def same(hazard: object, other: object) -> bool:
    return _key(hazard) == _key(other)


def among(hazard: Words, others: Sequence[Words]) -> bool:
    return bool(others) and _key(hazard) in map(_key, others)


def _misspelt(first: str, second: str) -> bool:
    """It is slow on sentences, and those that are alike share a word."""
    return max(len(first), len(second)) <= _SHORT and SequenceMatcher(None, first, second).ratio() >= 0.75


def resembling(hazard: Words, others: Sequence[Words]) -> list[Words]:
    stems = _stems(own := _key(hazard)) if others else set()
    return [other for other in others if stems & _stems(key := _key(other)) or _misspelt(own, key)]


def alike(hazard: Words, other: Words) -> bool:
    return bool(resembling(hazard, [other]))


def like(table: Table, character: Character, hazard: Words) -> list[tuple[Who, Words]]:
    """The character's immunities that are worded much like `hazard`."""
    return [(character.who, held.hazard) for held in held_by(table, character) if alike(hazard, held.hazard)]


def held_by(table: Table, character: Character) -> list[Immunity]:
    session = table.session
    return table.ledger.find(Immunity, session=session.number, character_id=character.id) if session else []


def against(table: Table, character: Character, hazard: Words) -> Immunity | None:
    return next((held for held in held_by(table, character) if same(held.hazard, hazard)), None)


def check(table: Table, threats: Sequence[tuple[Character, Words]]) -> None:
    """Before the GM faces these characters with these hazards."""
    session = table.session
    immunities = table.ledger.find(Immunity, session=session.number) if session and threats else []
    pairs = [
        (victim, hazard, held) for victim, hazard in threats for held in immunities if held.character_id == victim.id
    ]
    for victim, hazard, held in pairs:
        if same(hazard, held.hazard):
            raise NotNow("{} has Plot Immunity to “{}” for the rest of the session.", victim.name, held.hazard)
    for victim, hazard, held in pairs:
        if alike(hazard, held.hazard):
            question = "{} has Plot Immunity to “{}”. Go ahead only if “{}” is another hazard."
            ask(table.caller, AskFirst(question, victim.name, held.hazard, hazard))


def buy_immunity(table: Table, actor: Character, hazard: Words, through: Words) -> Change:
    session = table.require_session()
    if held := against(table, actor, hazard):
        raise NotNow("{} is already immune to “{}” this session, so nothing was spent.", actor.name, held.hazard)
    change, _ = purses.pay(table, actor, PLOT_IMMUNITY_COST, through)
    table.ledger.add(Immunity(new_id(), table.ledger.turn, session.number, actor.id, hazard, through))
    return change
