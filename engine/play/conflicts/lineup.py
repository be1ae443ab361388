"""Who takes part, from a list of names and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.formats.scores import read_opponent
from engine.play import limits
from engine.play.conflicts.options import SideOptions
from engine.play.conflicts.quick import OPPONENT
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.play.suggestions import NEW_OPPONENT
from engine.records.base import Words, new_id
from engine.records.conflicts import Approach, Conflict, Participant
from engine.records.rows import Character
from engine.rules import Scores
from engine.rules.conflict import HEADCOUNT_RANGE
from engine.rules.names import matches, name_key, nearest
from engine.rules.refusals import NotFound, NotNow, within
from engine.rules.review import NAME_LENGTH


@dataclass(frozen=True)
class Improvised:
    name: Words
    scores: Scores | None = None


def entrants(table: Table, typed: str, present: Sequence[str] = ()) -> list[Character | Improvised]:
    """`party` leaves out the players whose characters are `present` already."""
    seated = {character.seat_id for character in table.characters if character.id in present}
    found: list[Character | Improvised] = []
    pieces = naming.pieces(table, typed)
    check_size(len(pieces))
    for piece in pieces:
        if name_key(piece) == naming.PARTY:
            found += [character for character in table.party if character.seat_id not in seated]
        else:
            found.append(entrant(table, piece))
    if not found:
        raise NotNow("The party has nobody else in it. Name an opponent, or give scores as in `Guard 3 2 4`.")
    return found


def entrant(table: Table, typed: str) -> Character | Improvised:
    hidden_too, text = table.is_gm, typed.strip()
    new = text.endswith(NEW_OPPONENT)
    if not new and (naming.picked_id(text) or matches(text, naming.candidates(table, text, hidden_too=hidden_too))):
        return naming.anyone(table, text, hidden_too=hidden_too)
    name, scores = read_opponent(text.removesuffix(NEW_OPPONENT))
    if not new and not scores:
        _check_for_slip(table, name)
    return Improvised(table.words(name or OPPONENT, "name", NAME_LENGTH), scores)


def _check_for_slip(table: Table, name: str) -> None:
    key, hidden_too = name_key(name), table.is_gm
    known = naming.player_choices(table.characters) + naming.npc_choices(
        table, key[:2], hidden_too=hidden_too, most=100
    )
    known += naming.npc_choices(table, key, hidden_too=hidden_too, anywhere=True)
    if near := nearest(name, (choice.name for choice in known), 0.85):
        raise NotFound(
            "There is no character called “{}”. Did you mean {}? For someone new, add their scores, or write “{}”.",
            name,
            " or ".join(near),
            name + NEW_OPPONENT,
        )


def check_size(count: int) -> None:
    limits.check(count, limits.PARTICIPANTS, "participants in a conflict", "One participant can stand for a crowd.")


def participants(side: int, entering: Sequence[Character | Improvised], options: SideOptions) -> list[Participant]:
    """A headcount is the whole side's: the first of them stands for all who aren't named."""
    headcount = 0 if options.group is None else within("A headcount", options.group, HEADCOUNT_RANGE)
    crowd = max(0, headcount - len(entering))
    found = []
    for place, entrant in enumerate(entering):
        infrastructure = entrant.sheet.infrastructure if isinstance(entrant, Character) else 0
        new = Participant(new_id(), side, modifiers=options.modifiers(infrastructure, 1 if place else 1 + crowd))
        if isinstance(entrant, Character):
            found.append(replace(new, character_id=entrant.id))
        else:
            approach = Approach.of(entrant.scores) if entrant.scores else Approach()
            found.append(replace(new, name=entrant.name, approach=approach))
    return found


def admit(table: Table, conflict: Conflict, newcomers: Sequence[Participant]) -> Conflict:
    present = list(conflict.mentions)
    for character_id in filter(None, (participant.character_id for participant in newcomers)):
        if character_id in present:
            raise NotNow(
                "{} is in this conflict already, and can't be in it twice.", table.need(Character, character_id).name
            )
        present.append(character_id)
    check_size(len(conflict.participants) + len(newcomers))
    return replace(conflict, participants=(*conflict.participants, *newcomers))


def side_of(conflict: Conflict, participant_id: str) -> int:
    """The side of that participant, or with none a new side."""
    sides = {participant.id: participant.side for participant in conflict.participants}
    if participant_id and participant_id not in sides:
        raise NotNow("That side has changed since the form opened. Choose again.")
    return sides[participant_id] if participant_id else min(set(range(limits.PARTICIPANTS + 1)) - set(sides.values()))
