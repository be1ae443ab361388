"""Working a conflict out from sheets before it begins, as far as the caller may read them. Nothing is stored."""

from dataclasses import dataclass, replace

from engine.play.conflicts.approaches import Picks, best_picks, choose, first_of, last_picks
from engine.play.conflicts.quick import Why
from engine.play.conflicts.view import ConflictView, view
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import Who
from engine.records.conflicts import Approach, Conflict, Participant, Pick
from engine.records.prepared_conflicts import PreparedConflict
from engine.records.rows import Character
from engine.rules.refusals import NotAllowed
from engine.rules.sheet import CAPABILITY_RANGE, CORE_VALUE_RANGE, PROFESSION_RANGE, READING_SCORE


@dataclass(frozen=True)
class Forecast:
    """Where only part of an NPC can be read, `view` has the unread scores at their lowest and `worst` at their highest.

    `as_last` and `at_best` say whose approach was assumed, and how. While anyone lacks scores, it has no totals.
    """

    view: ConflictView
    worst: ConflictView | None
    as_last: tuple[Who, ...]
    at_best: tuple[Who, ...]
    why: Why = Why.PREVIEW
    # For a GM's preview, the conflict as it would be prepared.
    to_keep: PreparedConflict | None = None


def check_reader(reader: Character) -> None:
    if not (reader.sheet.reads_capabilities or reader.sheet.reads_people):
        needs = f"Nanotech {READING_SCORE} or Metatech {READING_SCORE}"
        raise NotAllowed(f"Reading people takes {needs}, and {{}} has neither.", reader.name)


def forecast(table: Table, conflict: Conflict, reader: Character | None, given: dict[str, Picks]) -> Forecast:
    """The conflict as `reader` can foresee it, or with no reader the GM. `given` has picks, by participant."""
    characters = naming.loaded(table, conflict.mentions)
    npcs = [stored for stored in conflict.participants if stored.character_id and characters[stored.character_id].npc]
    if reader and npcs:
        check_reader(reader)
    partly_read = [
        npc.id for npc in npcs if reader and not (reader.sheet.reads_capabilities and reader.sheet.reads_people)
    ]
    as_last: list[Who] = []
    at_best: list[Who] = []
    for participant in conflict.participants:
        character, picks = characters.get(participant.character_id or ""), given.get(participant.id, Picks())
        if character and character.sheet.scored and not participant.ready:
            # How an NPC last fought would tell of scores that this reader can't read.
            blind = participant.id in partly_read
            last = Picks() if blind else last_picks(table, character)
            if picks == Picks():
                (at_best if last == Picks() else as_last).append(character.who)
            approach = choose(character, first_of(picks, last, best_picks(character.sheet, edges=not blind)))
            conflict = conflict.with_participant(replace(participant, approach=approach))
    if not (reader and partly_read and conflict.ready):
        return Forecast(view(conflict, characters, secrets=reader is None), None, tuple(as_last), tuple(at_best))
    unread = [conflict.participant(participant_id) for participant_id in partly_read]
    best, worst = (conflict.with_participant(*(_guessed(npc, reader, end) for npc in unread)) for end in (0, -1))
    return Forecast(view(best, characters), view(worst, characters), tuple(as_last), tuple(at_best))


def _guessed(npc: Participant, reader: Character, end: int) -> Participant:
    """The NPC with each score that can't be read at one `end` of its range, and without its sheet's modifiers."""
    known = npc.approach
    if reader.sheet.reads_people:
        approach = Approach(known.core_value, known.profession, Pick(CAPABILITY_RANGE[end]))
    else:
        approach = Approach(Pick(CORE_VALUE_RANGE[end]), Pick(PROFESSION_RANGE[end]), known.capability)
    return replace(npc, approach=approach, modifiers=replace(npc.modifiers, infrastructure=0))
