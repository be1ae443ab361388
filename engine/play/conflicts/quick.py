"""A conflict worked out at once from scores. Nothing is stored."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.formats.scores import read_opponent
from engine.play.conflicts.approaches import choose
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.view import ConflictView, view
from engine.play.suggestions import NEW_OPPONENT
from engine.records.base import Words
from engine.records.conflicts import Approach, Conflict, Participant
from engine.records.rows import Character
from engine.rules.names import clean
from engine.rules.refusals import BadInput

OPPONENT = "Opponent"


class Why(Enum):
    """Why there is no card."""

    NO_GAME = auto()
    NO_SESSION = auto()
    NO_CHARACTER = auto()
    NOBODY_NAMED = auto()
    PREVIEW = auto()


@dataclass(frozen=True)
class Quick:
    view: ConflictView
    why: Why


_BECAUSE = {
    Why.NO_GAME: "There is no game here, so",
    Why.NO_SESSION: "No session is running (`/session start`), so",
    Why.NO_CHARACTER: "You have no character in this game (`/character create`), so",
    Why.NOBODY_NAMED: "You named no `character`, so",
    Why.PREVIEW: "This is a preview, so",
}


def quick(options: Options, name: str, why: Why, character: Character | None = None) -> Quick:
    their_name, scores = read_opponent(options.against.removesuffix(NEW_OPPONENT))
    if scores is None:
        raise BadInput(
            f"{_BECAUSE[why]} `against` needs scores: Core Value, Profession and Capability, as in `Guard 3 2 4`."
        )
    approach = choose(character, options.picks)
    own_name, own_scores = read_opponent(options.character) if options.character and not character else ("", None)
    if own_scores:
        approach = Approach.of(own_scores)
    given = {"core-value": approach.core_value, "profession": approach.profession, "capability": approach.capability}
    if missing := [f"`{option}`" for option, pick in given.items() if pick is None]:
        raise BadInput(f"Your side is missing {' and '.join(missing)}. Give each as a number, with 0 for none.")
    goal = Words(clean(options.goal)) if options.goal else None
    infrastructure = character.sheet.infrastructure if character else 0
    mine = _side(0, clean(own_name or name), approach, options.mine, infrastructure, goal)
    theirs = _side(1, their_name or OPPONENT, Approach.of(scores), options.theirs, 0, None)
    return Quick(view(Conflict("", 0, "", (mine, theirs), parallel=options.parallel), {}), why)


def _side(
    side: int, name: str, approach: Approach, options: SideOptions, infrastructure: int, goal: Words | None
) -> Participant:
    modifiers = options.modifiers(infrastructure, 1 if options.group is None else options.group)
    return Participant(
        str(side), side, None, Words(name), approach, modifiers, goal, escalated_in=0 if options.escalates else None
    )
