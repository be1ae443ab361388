"""A conflict worked out at once from scores. Nothing is stored."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.play.conflicts import entrants
from engine.play.conflicts.approaches import choose
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.view import ConflictView, view
from engine.records.base import Words
from engine.records.conflicts import Approach, Conflict, Participant
from engine.records.rows import Character
from engine.rules.names import clean
from engine.rules.refusals import BadInput


class Why(Enum):
    """Why there is no card."""

    NO_GAME = auto()
    NO_SESSION = auto()
    NO_CHARACTER = auto()
    NOBODY_NAMED = auto()
    PREVIEW = auto()


@dataclass(frozen=True)
class Quick:
    """`secret`: a name in it is like a hidden NPC's."""

    view: ConflictView
    why: Why
    secret: bool = False


_BECAUSE = {
    Why.NO_GAME: "There is no game here, so",
    Why.NO_SESSION: "No session is running (`/session start`), so",
    Why.NO_CHARACTER: "You have no character in this game (`/character create`), so",
    Why.NOBODY_NAMED: "You named no `character`, so",
    Why.PREVIEW: "This is a preview, so",
}


def quick(options: Options, name: str, why: Why, character: Character | None = None) -> Quick:
    them = entrants.improvised(options.against)
    if them.scores is None:
        raise BadInput(
            f"{_BECAUSE[why]} `against` needs scores: Core Value, Profession and Capability, as in `Guard 3 2 4`."
        )
    approach = choose(character, options.picks)
    me = entrants.improvised(options.character) if options.character and not character else entrants.Entrant("")
    if me.scores:
        approach = Approach.of(me.scores)
    given = {"core-value": approach.core_value, "profession": approach.profession, "capability": approach.capability}
    if missing := [f"`{option}`" for option, pick in given.items() if pick is None]:
        raise BadInput(f"Your side is missing {' and '.join(missing)}. Give each as a number, with 0 for none.")
    goal = Words(clean(options.goal)) if options.goal else None
    infrastructure = character.sheet.infrastructure if character else 0
    mine = _side(0, clean(me.name or name), approach, options.mine, infrastructure, me.headcount)
    theirs = _side(1, them.name or entrants.OPPONENT, Approach.of(them.scores), options.theirs, 0, them.headcount)
    return Quick(view(Conflict("", 0, "", (replace(mine, goal=goal), theirs), parallel=options.parallel), {}), why)


def _side(
    side: int, name: str, approach: Approach, options: SideOptions, infrastructure: int, crowd: int
) -> Participant:
    modifiers = options.modifiers(infrastructure, crowd if options.group is None else options.group)
    escalated_in = 0 if options.escalates else None
    return Participant(str(side), side, None, Words(name), approach, modifiers, escalated_in=escalated_in)
