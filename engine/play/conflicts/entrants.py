"""Reading who is in a conflict: stored characters, the party, crowds, and improvised opponents with their scores."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from engine.formats import crowds
from engine.formats.scores import are_only_scores, read_opponent
from engine.play import limits
from engine.play.caller import Caller
from engine.play.shared import naming
from engine.play.shared.publishing import telling_words
from engine.play.shared.questions import Answer, AskFirst, ask
from engine.play.shared.table import Table
from engine.records.rows import Character
from engine.rules import Scores
from engine.rules.conflict import HEADCOUNT_RANGE
from engine.rules.names import Choice, clean, first_few, is_outright, name_key, nearest
from engine.rules.refusals import BadInput, NotFound, NotNow, within
from engine.rules.review import NAME_LENGTH
from engine.store import cast

OPPONENT = "Opponent"
# After a name, this says that it is nobody whom the game knows. Autocomplete offers it.
NEW_OPPONENT = " (new opponent)"
_SOMEONE_NEW = "Someone new"
# A row holds five buttons, and one is for someone new.
_MOST_OFFERED = 4
# How much of their spelling two names must share for one to be taken for a slip.
_ALIKE = 0.85
_NUMBERING = re.compile(r" \d.*")


@dataclass(frozen=True)
class Entrant:
    """A stored `character`, or someone improvised. One who stands for a crowd has a `headcount`."""

    name: str
    character: Character | None = None
    scores: Scores | None = None
    headcount: int = 1
    # The seat that typed an improvised name, if that wasn't the caller.
    author: str | None = None

    @property
    def plays(self) -> bool:
        return bool(self.character and not self.character.npc)

    @property
    def stored_npc(self) -> bool:
        return bool(self.character and self.character.npc)


def of(character: Character) -> Entrant:
    return Entrant(character.name, character)


def check_size(count: int) -> None:
    limits.check(count, limits.PARTICIPANTS, "participants in a conflict", "One participant can stand for a crowd.")


def pieces(table: Table, typed: str) -> list[str]:
    """What was typed for each entrant. Scores after a comma stay with the name before it: `40 rioters, 2 1 2`."""
    found: list[str] = []
    for piece in naming.pieces(table, crowds.without_separators(typed)):
        if found and are_only_scores(piece.removesuffix(NEW_OPPONENT)) and _lacks_scores(found[-1]):
            found[-1] += f" {piece}"
        else:
            found.append(piece.strip())
    return found


def _lacks_scores(piece: str) -> bool:
    return not (naming.is_party(piece) or has_scores(piece))


def has_scores(piece: str) -> bool:
    return not (naming.picked_id(piece) or naming.is_mention(piece)) and _with_scores(piece).scores is not None


def read(table: Table, typed: str) -> list[Entrant | None]:
    """None stands for the party, which `with_party` fills in once it is known who else is there."""
    listed = pieces(table, typed)
    check_size(len(listed))
    # In `Guard 1, Guard 2` the numbers tell namesakes apart, and are plainly no headcounts.
    stems = [_NUMBERING.sub("", name_key(piece)) for piece in listed]
    return [
        None if naming.is_party(piece) else _entrant(table, piece, numbered=stems.count(stem) > 1)
        for piece, stem in zip(listed, stems, strict=True)
    ]


def with_party(table: Table, listed: Sequence[Entrant | None], present: Sequence[str] = ()) -> list[Entrant]:
    """The party leaves out the players whose characters are listed, or `present` already."""
    named = {*present, *(entrant.character.id for entrant in listed if entrant and entrant.character)}
    seated = {character.seat_id for character in table.characters if character.id in named}
    party = [of(character) for character in table.party_here if character.seat_id not in seated]
    found = [member for entrant in listed for member in ([entrant] if entrant else party)]
    if not (found or table.party_here):
        raise naming.empty_party(table)
    if not found:
        raise NotNow("The party has nobody else in it. Name an opponent, or give scores as in `Guard 3 2 4`.")
    return found


def _with_scores(typed: str) -> Entrant:
    """The name and the scores, with any number that is in the name left there."""
    text, multiplier = crowds.split_multiplier(clean(crowds.without_separators(typed)).removesuffix(NEW_OPPONENT))
    name, scores = read_opponent(text)
    return Entrant(name=name, scores=scores, headcount=1 if multiplier is None else multiplier)


def improvised(typed: str, caller: Caller | None = None) -> Entrant:
    """Someone as they were typed, with no look at any sheet. The name is empty if only scores were given.

    The `caller` is asked about a number that may be a headcount. With nobody to ask, it is part of the name.
    """
    said = _with_scores(typed)
    if len(said.name) > NAME_LENGTH:
        raise BadInput(f"The name has {{}} characters, and the limit is {NAME_LENGTH:,}.", len(said.name))
    crowd = crowds.read_crowd(said.name) if said.headcount == 1 else None
    if crowd and (crowd.certain or (caller and _is_a_crowd(caller, said.name, crowd.headcount))):
        said = replace(said, name=crowd.name, headcount=crowd.headcount)
    within("A headcount", said.headcount, HEADCOUNT_RANGE)
    return said


def _is_a_crowd(caller: Caller, name: str, headcount: int) -> bool:
    answers: dict[str, Answer] = {f"A crowd of {headcount:,}": {"crowd": True}, "Just one": {}}
    return bool(ask(caller, AskFirst("Is “{}” a crowd of {}, or just one?", name, f"{headcount:,}", answers=answers)))


def _entrant(table: Table, typed: str, *, numbered: bool) -> Entrant | None:
    """None if the caller says that they meant the party."""
    new = typed.endswith(NEW_OPPONENT)
    if not new and (naming.picked_id(typed) or naming.fitting(table, typed)):
        return of(naming.anyone(table, typed))
    said = _with_scores(typed)
    # The number in a stored name, such as 47 Ronin, is no headcount.
    if not (said.scores and _named_outright(table, said.name)):
        said = improvised(typed, None if numbered else table.caller)
    if not said.name:
        return replace(said, name=OPPONENT)
    if new:
        # Posting a hidden NPC's very name would give them away, whatever was picked.
        hidden = (choice for choice in hidden_npcs(table) if is_outright(said.name, choice))
        return next((_as_stored(table, said, choice) for choice in hidden), said)
    if said.scores:
        return _known_with_scores(table, said)
    if said.headcount > 1 and naming.fitting(table, said.name):
        return _as_character(said, naming.anyone(table, said.name))
    if near := resembling(said.name, naming.everyone(table)):
        return _near_miss(table, said, near)
    like_the_party = naming.sounds_like_party(typed) or nearest(said.name, naming.THE_PARTY, _ALIKE)
    if like_the_party and _means_the_party(table.caller, said.name):
        return None
    return _stranger(table, said)


def _named_outright(table: Table, name: str) -> bool:
    return bool(name) and any(is_outright(name, choice) for choice in naming.candidates(table, name))


def _known_with_scores(table: Table, said: Entrant) -> Entrant:
    """A whole name means the stored character, with these scores. Part of one may be a coincidence, so it is asked."""
    found = naming.fitting(table, said.name, players=said.headcount == 1 or _named_outright(table, said.name))
    if len(found) == 1 and is_outright(said.name, found[0]):
        character = table.need(Character, found[0].thing)
        if _may_score(table, character):
            return _as_character(said, character)
    known = naming.everyone(table, players=said.headcount == 1)
    misspelt = nearest(said.name, (choice.name for choice in known), _ALIKE)
    found = found or [choice for choice in known if choice.name in misspelt]
    found += [choice for choice in resembling(said.name, hidden_npcs(table)) if choice not in found]
    if not found:
        return _stranger(table, said)
    question = "Did you mean {}? Otherwise “{}” is someone new."
    if not all(_may_score(table, table.need(Character, choice.thing)) for choice in found[:_MOST_OFFERED]):
        question = "Did you mean {}, with their own scores and not these? Otherwise “{}” is someone new."
    return _as_answered(table, said, found, question, _either(found), said.name)


def _near_miss(table: Table, said: Entrant, near: Sequence[Choice[str]]) -> Entrant:
    question = "There is no character called “{}”. Did you mean {}?"
    if not table.caller.ask_first:
        raise NotFound(question + " For someone new, write “{}”.", said.name, _either(near), said.name + NEW_OPPONENT)
    return _as_answered(table, said, near, question, said.name, _either(near))


def _either(found: Sequence[Choice[str]]) -> str:
    names = [choice.name for choice in found]
    return " or ".join(names) if len(names) <= _MOST_OFFERED else f"one of {first_few(names, _MOST_OFFERED)}"


def _as_answered(table: Table, said: Entrant, found: Sequence[Choice[str]], question: str, *values: str) -> Entrant:
    """Ask which of `found` was meant, if any. For a caller who can't be asked, it is someone new."""
    names = [_SOMEONE_NEW, *(choice.name for choice in found)]
    # An NPC may have the name of a player's character, and then only its label tells them apart.
    offered = {
        choice.name if names.count(choice.name) == 1 else choice.label: choice for choice in found[:_MOST_OFFERED]
    }
    answers: dict[str, Answer] = {label: {"label": label} for label in offered}
    answer = ask(table.caller, AskFirst(question, *values, answers=answers | {_SOMEONE_NEW: {}}))
    return _as_stored(table, said, offered[str(answer["label"])]) if answer else said


def _means_the_party(caller: Caller, name: str) -> bool:
    answers: dict[str, Answer] = {"The party": {"party": True}, _SOMEONE_NEW: {}}
    question = "There is no character called “{}”. Did you mean the party?"
    return bool(ask(caller, AskFirst(question, name, answers=answers)))


def _stranger(table: Table, said: Entrant) -> Entrant:
    """Someone new, once the caller knows of any character out of play whom the name fits."""
    if said.headcount == 1 and (absent := naming.out_of_play(table, said.name)):
        why = "hasn't been claimed yet" if table.need(Character, absent[0].thing).offered else "is retired"
        question = f"{{}} {why}, and so can't take part. Is “{{}}” someone new?"
        ask(table.caller, AskFirst(question, absent[0].name, said.name, answers={_SOMEONE_NEW: {}}))
    return said


def _may_score(table: Table, character: Character) -> bool:
    return table.is_gm or table.owns(character)


def _as_stored(table: Table, said: Entrant, choice: Choice[str]) -> Entrant:
    character = table.need(Character, choice.thing)
    return _as_character(said if _may_score(table, character) else replace(said, scores=None), character)


def _as_character(said: Entrant, character: Character) -> Entrant:
    if said.headcount > 1 and not character.npc:
        raise BadInput("{} is one character. For those who follow them, use `group` or `their-group`.", character.name)
    return replace(said, name=character.name, character=character)


def hidden_npcs(table: Table) -> list[Choice[str]]:
    """The hidden NPCs, of whom a player knows none."""
    found = cast.names(table.ledger, "", most=limits.NPCS) if table.is_gm else []
    return [naming.npc_choice(npc_id, name, hidden) for npc_id, name, hidden in found if hidden]


def resembling(name: str, known: Sequence[Choice[str]]) -> list[Choice[str]]:
    """Those who are spelt much like `name`, and then those who have a word that is."""
    close = nearest(name, (choice.name for choice in known), _ALIKE)
    words = {choice: telling_words(choice.name) for choice in known}
    vocabulary = sorted(set[str]().union(*words.values()))
    shared = {near for word in telling_words(name) for near in get_close_matches(word, vocabulary, 3, _ALIKE)}
    fitting = [choice for choice in known if choice.name in close or shared & words[choice]]
    return sorted(fitting, key=lambda choice: choice.name not in close)
