"""Asking the GM before their words name a hidden NPC to the table."""

import re
from collections.abc import Iterable

from engine.play import limits
from engine.play.shared.questions import AskFirst
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.rules.names import search_key
from engine.store import cast

_TELLING_WORD = re.compile(r"\b(?!(?:the|and|for|with|from)\b)[^\W\d_]{3,}")


def telling_words(text: object) -> set[str]:
    return set(_TELLING_WORD.findall(search_key(str(text))))


def doubts(texts: Iterable[object], hidden: Iterable[str]) -> list[AskFirst]:
    said, asked = (
        set[str]().union(*map(telling_words, texts)),
        "The table will read this, and it may give away {}, who is hidden.",
    )
    return [AskFirst(asked, name) for name in hidden if said & telling_words(name)]


def check(table: Table, words: Words) -> None:
    if table.is_gm and table.caller.ask_first:
        npcs = cast.names(table.ledger, "", hidden_too=True, most=limits.NPCS)
        if found := doubts([words], (name for _, name, hidden in npcs if hidden)):
            raise found[0]
