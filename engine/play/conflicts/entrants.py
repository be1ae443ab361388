"""The one reader of who is in a conflict: names, lists, the party, crowds and scores."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from engine.formats.scores import read_opponent
from engine.play import limits
from engine.play.conflicts.suggestions import NEW_OPPONENT
from engine.play.shared import naming
from engine.play.shared.publishing import telling_words
from engine.play.shared.table import Table
from engine.records.rows import Character
from engine.rules import Scores
from engine.rules.conflict import HEADCOUNT_RANGE
from engine.rules.names import Choice, matches, name_key, nearest, search_key
from engine.rules.refusals import BadInput, NotFound, NotNow, within
from engine.rules.review import NAME_LENGTH
from engine.store import cast

OPPONENT = "Opponent"
_THE_PARTY = (naming.PARTY, f"the {naming.PARTY}")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
# "40 rioters", and "Rioters ×40" as a card writes it.
_CROWD = re.compile(r"^(\d{1,18}) (?=[^\W\d_]{2})|(?<=[^\W\d_]) [x×](\d{1,18})\b")


@dataclass(frozen=True)
class Entrant:
    """A `character`, or someone improvised. One who stands for a crowd has a `headcount`."""

    name: str
    character: Character | None = None
    scores: Scores | None = None
    headcount: int = 1

    @property
    def plays(self) -> bool:
        return bool(self.character and not self.character.npc)

    @property
    def stored_npc(self) -> bool:
        return bool(self.character and self.character.npc)


class NearMiss(NotFound):
    """`meant` has, by a label for each, what could be typed in place of `typed`."""

    def __init__(self, typed: str, name: str, near: Sequence[str], meant: dict[str, str]) -> None:
        template = "There is no character called “{}”. Did you mean {}? For someone new, write “{}”."
        super().__init__(template, name, " or ".join(near), typed + NEW_OPPONENT)
        self.typed, self.meant = typed, meant | {"Someone new": typed + NEW_OPPONENT}


def of(character: Character) -> Entrant:
    return Entrant(character.name, character)


def without_separators(typed: str) -> str:
    """The comma of "1,000 rioters" doesn't end a name."""
    return _THOUSANDS.sub("", typed)


def check_size(count: int) -> None:
    limits.check(count, limits.PARTICIPANTS, "participants in a conflict", "One participant can stand for a crowd.")


def read(table: Table, typed: str) -> list[Entrant | None]:
    """None is the party, which `with_party` fills in once it is known who else is there."""
    pieces = naming.pieces(table, without_separators(typed))
    check_size(len(pieces))
    return [None if name_key(piece) in _THE_PARTY else _entrant(table, piece.strip()) for piece in pieces]


def with_party(table: Table, listed: Sequence[Entrant | None], present: Sequence[str] = ()) -> list[Entrant]:
    """The party leaves out the players whose characters are listed, or `present` already."""
    named = {*present, *(entrant.character.id for entrant in listed if entrant and entrant.character)}
    seated = {character.seat_id for character in table.characters if character.id in named}
    party = [of(character) for character in table.party_here if character.seat_id not in seated]
    found = [member for entrant in listed for member in ([entrant] if entrant else party)]
    if not found:
        raise NotNow("The party has nobody else in it. Name an opponent, or give scores as in `Guard 3 2 4`.")
    return found


def improvised(typed: str) -> Entrant:
    """As typed, with no look at any sheet. The name is empty if only scores were given."""
    text, headcount = without_separators(typed).strip().removesuffix(NEW_OPPONENT), 1
    if crowd := _CROWD.search(text):
        headcount = within("A headcount", int(crowd[1] or crowd[2]), HEADCOUNT_RANGE)
        text = _CROWD.sub("", text, count=1)
        text = text[0].upper() + text[1:]
    name, scores = read_opponent(text)
    if len(name) > NAME_LENGTH:
        raise BadInput(f"The name has {{}} characters, and the limit is {NAME_LENGTH:,}.", len(name))
    return Entrant(name, None, scores, headcount)


def _stored(table: Table, typed: str) -> Character | None:
    fits = naming.picked_id(typed) or matches(typed, naming.candidates(table, typed))
    return naming.anyone(table, typed) if fits else None


def _entrant(table: Table, typed: str) -> Entrant:
    new = typed.endswith(NEW_OPPONENT)
    if not new and (character := _stored(table, typed)):
        return of(character)
    said = improvised(typed)
    character = _meant(table, typed, said, new=new) if said.name else None
    if character is None:
        return Entrant(said.name or OPPONENT, None, said.scores, said.headcount)
    if said.headcount > 1 and not character.npc:
        raise BadInput("{} is one character. For those who follow them, use `group` or `their-group`.", character.name)
    return Entrant(character.name, character, said.scores, said.headcount)


def _meant(table: Table, typed: str, said: Entrant, *, new: bool) -> Character | None:
    """With scores, a name is someone new, unless posting it could give a hidden NPC away."""
    if new or said.scores:
        known = hidden_npcs(table)
        found = [choice for choice in known if search_key(choice.name) == search_key(said.name)]
    elif character := _stored(table, said.name):
        return character
    else:
        known = naming.player_choices(table.characters)
        known += naming.npc_choices(table, "", most=limits.NPCS)
        found = [choice for choice in known if f" {search_key(said.name)} " in f" {search_key(choice.name)} "]
    if len(found) == 1:
        return table.need(Character, found[0].thing)
    if not new and (table.caller.ask_first or not said.scores) and (near := resembling(said.name, known)):
        crowd = f"{said.headcount} " if said.headcount > 1 else ""
        scores = f" {said.scores.core_value} {said.scores.profession} {said.scores.capability}" if said.scores else ""
        meant = {choice.name: crowd + choice.name + scores if crowd or scores else choice.value for choice in near}
        raise NearMiss(typed, said.name, list(meant), meant)
    if table.caller.ask_first and not new and not said.scores and nearest(said.name, _THE_PARTY, 0.85):
        raise NearMiss(typed, said.name, ["the party"], {"The party": naming.PARTY})
    return None


def hidden_npcs(table: Table) -> list[Choice[str]]:
    """A player knows of none."""
    found = cast.names(table.ledger, "", most=limits.NPCS) if table.is_gm else []
    return [naming.by_id(npc_id, npc_id, name) for npc_id, name, hidden in found if hidden]


def resembling(name: str, known: Sequence[Choice[str]]) -> list[Choice[str]]:
    """The few that are spelt much like `name`, or have a word that is."""
    close = nearest(name, (choice.name for choice in known), 0.85)
    words = {choice: telling_words(choice.name) for choice in known}
    vocabulary = sorted(set[str]().union(*words.values()))
    shared = {near for word in telling_words(name) for near in get_close_matches(word, vocabulary, 3, 0.85)}
    fitting = [choice for choice in known if choice.name in close or shared & words[choice]]
    return sorted(fitting, key=lambda choice: choice.name not in close)[:4]
