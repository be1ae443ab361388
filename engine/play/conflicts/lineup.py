"""Making participants of the entrants that were read, and admitting them to a conflict."""

from collections.abc import Sequence
from dataclasses import replace

from engine.play import limits
from engine.play.conflicts.entrants import Entrant, check_size
from engine.play.conflicts.options import SideOptions
from engine.play.shared.table import Table
from engine.records.base import Words, new_id
from engine.records.conflicts import Approach, Conflict, Participant
from engine.records.rows import Character
from engine.rules.conflict import HEADCOUNT_RANGE
from engine.rules.refusals import NotNow, within


def participants(
    side: int, entering: Sequence[Entrant], options: SideOptions, author: str | None = None
) -> list[Participant]:
    """A `group` is the whole side's headcount: its crowd, or else its first, stands for all who aren't named."""
    if not entering:
        return []
    heads = [entrant.headcount for entrant in entering]
    if options.group is not None:
        heads[heads.index(max(heads))] += max(0, within("A headcount", options.group, HEADCOUNT_RANGE) - sum(heads))
    found = []
    for entrant, headcount in zip(entering, heads, strict=True):
        character = entrant.character
        participant = Participant(
            id=new_id(),
            side=side,
            character_id=character.id if character else None,
            name=None if character else Words(entrant.name, entrant.author or author),
            approach=Approach.of(entrant.scores) if entrant.scores else Approach(),
            modifiers=options.modifiers(character.sheet.infrastructure if character else 0, headcount),
        )
        found.append(participant)
    return as_team(found, found[0]) if options.team else found


def as_team(side: Sequence[Participant], lead: Participant) -> list[Participant]:
    return [replace(member, team=len(side) > 1, helper=member.id != lead.id) for member in side]


def new_conflict(
    table: Table, everyone: Sequence[Participant], opened_by: str, title: Words | None, *, parallel: bool
) -> Conflict:
    empty = Conflict(
        id=new_id(), turn=table.ledger.turn, opened_by=opened_by, participants=(), parallel=parallel, title=title
    )
    return admit(table, empty, sorted(everyone, key=lambda participant: participant.side))


def admit(table: Table, conflict: Conflict, newcomers: Sequence[Participant]) -> Conflict:
    present = list(conflict.mentions)
    for character_id in filter(None, (participant.character_id for participant in newcomers)):
        if character_id in present:
            name = table.need(Character, character_id).name
            raise NotNow("{} is in this conflict already, and can't be in it twice.", name)
        present.append(character_id)
    check_size(len(conflict.participants) + len(newcomers))
    return replace(conflict, participants=(*conflict.participants, *newcomers))


def side_of(conflict: Conflict, participant_id: str) -> int:
    """The side of that participant, or with none a new side."""
    sides = {participant.id: participant.side for participant in conflict.participants}
    if participant_id and participant_id not in sides:
        raise NotNow("That side has changed since the form opened. Choose again.")
    return sides[participant_id] if participant_id else min(set(range(limits.PARTICIPANTS + 1)) - set(sides.values()))
