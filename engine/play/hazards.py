"""Plot Immunity binds the GM. The same words are the same hazard; for like words, the GM judges."""

import re
from difflib import SequenceMatcher

from engine.play.table import Table
from engine.play.themes import hazard_key, immunities
from engine.records.base import Who, Words
from engine.records.rows import Character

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


def like_immunities(table: Table, character: Character, hazard: Words) -> list[tuple[Who, Words]]:
    """The character's immunities that are worded much like `hazard`."""
    key = hazard_key(hazard)
    return [
        (character.who, one.hazard)
        for one in immunities(table, character)
        if _stems(key) & _stems(other := hazard_key(one.hazard)) or SequenceMatcher(None, key, other).ratio() >= 0.75
    ]
