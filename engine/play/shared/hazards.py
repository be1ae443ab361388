"""Plot Immunity binds the GM: the same words are the same hazard, and for like words the GM judges."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from engine.play.shared import purses
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.base import Words, new_id
from engine.records.rows import Character, Immunity
from engine.rules import PLOT_IMMUNITY_COST, Change
from engine.rules.names import search_key
from engine.rules.refusals import NotNow

_LONGEST_CHECKED_FOR_TYPOS = 30
_WORD = re.compile(r"\w{3,}")
_FILLER = {"the", "and", "any", "all", "for", "with", "from", "into", "being", "getting"}
_FILLER |= {"you", "your", "her", "his", "their"}
_SAME_OR_NOT = {"Same hazard": {"same": True}, "Another hazard": {"same": False}}


def _key(hazard: object) -> str:
    return search_key(str(hazard)).rstrip(".!")


def _stems(key: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in _WORD.findall(key) if word not in _FILLER}


def _differ_by_a_typo(first: str, second: str) -> bool:
    """Sentences aren't compared: that is slow, and two that are alike share a word anyway."""
    short = max(len(first), len(second)) <= _LONGEST_CHECKED_FOR_TYPOS
    return short and SequenceMatcher(None, first, second).ratio() >= 0.75


def same(hazard: object, other: object) -> bool:
    """Whether these are the same words, whatever their letter case, accents and closing mark."""
    return _key(hazard) == _key(other)


def among(hazard: Words, others: Sequence[Words]) -> bool:
    return bool(others) and _key(hazard) in map(_key, others)


def resembling(hazard: Words, others: Sequence[Words]) -> list[Words]:
    """Those of `others` that share a word with `hazard`, or are spelt nearly like it."""
    if not others:
        return []
    key = _key(hazard)
    stems = _stems(key)
    return [other for other in others if stems & _stems(_key(other)) or _differ_by_a_typo(key, _key(other))]


def held_by(table: Table, character: Character) -> list[Immunity]:
    session = table.session
    return table.ledger.find(Immunity, session=session.number, character_id=character.id) if session else []


def in_same_words(held: Sequence[Immunity], hazard: Words) -> Immunity | None:
    return next((immunity for immunity in held if same(immunity.hazard, hazard)), None)


def in_like_words(held: Sequence[Immunity], hazard: Words) -> list[Immunity]:
    """Those that may be for this hazard. They aren't, until the GM says so."""
    return [immunity for immunity in held if resembling(hazard, [immunity.hazard])]


def _judged(table: Table, victim: Character, hazard: Words, held: Sequence[Immunity]) -> Immunity | None:
    if immunity := in_same_words(held, hazard):
        return immunity
    for immunity in in_like_words(held, hazard):
        wording = "{} has Plot Immunity to “{}”. Is “{}” the same hazard?"
        question = AskFirst(wording, victim.name, immunity.hazard, hazard, answers=_SAME_OR_NOT)
        if ask(table.caller, question).get("same"):
            return immunity
    return None


def against(table: Table, character: Character, hazard: Words) -> Immunity | None:
    """The Plot Immunity that covers a hazard that the GM names. If the words are only alike, the GM is asked."""
    return _judged(table, character, hazard, held_by(table, character))


def _is_immune(victim: Character, immunity: Immunity) -> NotNow:
    return NotNow("{} has Plot Immunity to “{}” for the rest of the session.", victim.name, immunity.hazard)


def check(table: Table, threats: Sequence[tuple[Character, Words]]) -> None:
    """Refuse to let the GM face a character with a hazard that they are immune to."""
    session = table.session
    immunities = table.ledger.find(Immunity, session=session.number) if session and threats else []
    held = {victim.id: [one for one in immunities if one.character_id == victim.id] for victim, _ in threats}
    # The GM isn't asked about one threat while another is sure to be refused.
    for victim, hazard in threats:
        if immunity := in_same_words(held[victim.id], hazard):
            raise _is_immune(victim, immunity)
    for victim, hazard in threats:
        if immunity := _judged(table, victim, hazard, held[victim.id]):
            raise _is_immune(victim, immunity)


def buy_immunity(table: Table, actor: Character, hazard: Words, through: Words) -> Change:
    session = table.require_session()
    if held := in_same_words(held_by(table, actor), hazard):
        raise NotNow("{} is already immune to “{}” this session, so nothing was spent.", actor.name, held.hazard)
    change, _ = purses.pay(table, actor, PLOT_IMMUNITY_COST, through)
    table.ledger.add(Immunity(new_id(), table.ledger.turn, session.number, actor.id, hazard, through))
    return change
