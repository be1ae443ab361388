"""Plot Immunity binds the GM: the same words are the same hazard, and for like words the GM judges."""

import re
from difflib import SequenceMatcher

from engine.play.shared import purses
from engine.play.shared.table import Table
from engine.records.base import Who, Words, new_id
from engine.records.rows import Character, Immunity
from engine.rules import PLOT_IMMUNITY_COST, Change
from engine.rules.names import name_key
from engine.rules.refusals import NotNow

_FILLER = re.compile("the|and|any|all|for|with|from|into|being|getting|your?|her|his|their")


def _stems(key: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in re.findall(r"\w{3,}", key) if not _FILLER.fullmatch(word)}


def like(table: Table, character: Character, hazard: Words) -> list[tuple[Who, Words]]:
    """The character's immunities that are worded much like `hazard`."""
    key = _key(hazard)
    return [
        (character.who, immunity.hazard)
        for immunity in held_by(table, character)
        if _stems(key) & _stems(other := _key(immunity.hazard)) or SequenceMatcher(None, key, other).ratio() >= 0.75
    ]


def held_by(table: Table, character: Character) -> list[Immunity]:
    session = table.session
    return table.ledger.find(Immunity, session=session.number, character_id=character.id) if session else []


def against(table: Table, character: Character, hazard: Words) -> Immunity | None:
    return next((immunity for immunity in held_by(table, character) if _key(immunity.hazard) == _key(hazard)), None)


def _key(hazard: Words) -> str:
    return name_key(hazard.text).rstrip(".!")


def buy_immunity(table: Table, actor: Character, hazard: Words, through: Words) -> Change:
    session = table.require_session()
    if same := against(table, actor, hazard):
        raise NotNow("{} is already immune to “{}” this session, so nothing was spent.", actor.name, same.hazard)
    change = purses.pay(table, actor, PLOT_IMMUNITY_COST)
    table.ledger.add(Immunity(new_id(), table.ledger.turn, session.number, actor.id, hazard, through))
    return change
