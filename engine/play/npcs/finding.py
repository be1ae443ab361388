"""`/npc list`: a page of the whole cast for a GM, or of those whom the table has met for anyone else."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.play import limits
from engine.play.caller import Caller
from engine.play.npcs.met import Met, cast_met, described, words_of_effects
from engine.play.runner import Runner, multi_step, query
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.rows import Character
from engine.rules import Expertise, Sheet
from engine.rules.names import search_key
from engine.rules.refusals import BadInput
from engine.store import cast, terms

T = TypeVar("T")
SEARCH_LENGTH = 40


@dataclass(frozen=True)
class Listed:
    """An NPC as a GM's list shows them. `about` is the line of the sheet that the search found, or else its first."""

    id: str
    name: str
    hidden: bool
    about: str


@dataclass(frozen=True)
class Found(Generic[T]):
    """The `entries` on page `number`, counted from 0, of the `total` that fit the `search`."""

    entries: Sequence[T]
    total: int
    number: int
    search: str


class WholeCast(Found[Listed]):
    PAGE = 25


class MetCast(Found[Met]):
    PAGE = 6


@multi_step
async def find(runner: Runner, caller: Caller, search: str = "", page: int = 0) -> WholeCast | MetCast:
    """An NPC fits if each word of `search` begins a word of what the caller may know of them."""
    search = search.strip()
    if search and not terms.words_in(search):
        raise BadInput("There is no word in “{}” to search for.", search)
    found = await _look(search, page)(runner, caller)
    if isinstance(found, list):
        # Reading through a thousand sheets would hold up other games.
        return await asyncio.to_thread(_searched, found, search, page)
    return found


@query
def _look(table: Table, search: str, page: int) -> WholeCast | MetCast | list[Character]:
    """The page or, for a GM's search, all the NPCs to look through."""
    if not table.is_gm:
        return _met_cast(table, search, page)
    return table.ledger.find(Character, npc=True) if search else _whole_cast(table, page)


def _page(items: Sequence[T], size: int, number: int) -> tuple[Sequence[T], int]:
    """The items on a page, and its number. A page past the end is the last."""
    number = min(number, max(0, len(items) - 1) // size)
    return items[number * size : (number + 1) * size], number


def _fits(words: Sequence[str], texts: Iterable[object]) -> bool:
    text = search_key(" ".join(map(str, texts)))
    # Few NPCs pass the first test, which is far quicker than splitting all of their text into words.
    return all(word in text for word in words) and _count_begun(words, text) == len(words)


def _count_begun(words: Sequence[str], text: str) -> int:
    present = terms.words_in(text)
    return sum(any(other.startswith(word) for other in present) for word in words)


def _whole_cast(table: Table, page: int) -> WholeCast:
    ids = [npc_id for npc_id, _, _ in cast.names(table.ledger, "", most=limits.NPCS)]
    shown, number = _page(ids, WholeCast.PAGE, page)
    entries = [_listed(npc, []) for npc in map(naming.loaded(table, shown).get, shown) if npc]
    return WholeCast(entries=entries, total=len(ids), number=number, search="")


def _searched(npcs: list[Character], search: str, page: int) -> WholeCast:
    """Those whose name fits come first."""
    words = terms.words_in(search)
    fitting = [npc for npc in npcs if _fits(words, (npc.name, *_lines(npc.sheet)))]
    fitting.sort(key=lambda npc: (not _fits(words, [npc.name]), search_key(npc.name)))
    shown, number = _page(fitting, WholeCast.PAGE, page)
    return WholeCast(entries=[_listed(npc, words) for npc in shown], total=len(fitting), number=number, search=search)


def _lines(sheet: Sheet) -> list[str]:
    """All that a sheet says beside its name, with what best tells who this is first."""
    rated = (sheet.professions, sheet.core_values, sheet.capabilities)
    traits = {
        sheet.expertise.title(): sheet.expertise is not Expertise.PROFESSIONAL,
        "Adept": sheet.adept,
        "Omnicompetent": sheet.omnicompetent,
        "Infrastructure": sheet.infrastructure,
        "Extras": sheet.extras,
        "Hidden": sheet.hidden,
    }
    lines = [
        *sheet.notes.split("\n"),
        sheet.society,
        sheet.civilization,
        *(", ".join(f"{rating.name} {rating.score}" for rating in ratings) for ratings in rated),
        sheet.neuroform,
        *sheet.competitive_advantages,
        sheet.bonus_reserve,
        *(name for name, held in traits.items() if held),
    ]
    return [line for line in lines if line]


def _listed(npc: Character, words: Sequence[str]) -> Listed:
    # The list marks a hidden NPC itself. Of the lines that fit the search equally well, `max` gives the first.
    lines = [line for line in _lines(npc.sheet) if line != "Hidden" and not line.endswith(":")]
    about = max(lines, key=lambda line: _count_begun(words, line) if words else 0, default="")
    return Listed(id=npc.id, name=npc.name, hidden=npc.hidden, about=about)


def _met_cast(table: Table, search: str, page: int) -> MetCast:
    fitting = cast_met(table)
    if words := terms.words_in(search):
        effects = words_of_effects(table)
        fitting = [seen for seen in fitting if _fits(words, (seen.name, *effects.get(seen.id, ())))]
    shown, number = _page(fitting, MetCast.PAGE, page)
    return MetCast(entries=described(table, shown), total=len(fitting), number=number, search=search)
