"""A conflict worked out at once from scores. Nothing is stored."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.play.caller import Caller
from engine.play.conflicts import entrants
from engine.play.conflicts.approaches import choose
from engine.play.conflicts.entrants import OPPONENT, Entrant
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
    """It is `secret` if a name in it is like a hidden NPC's. A `lone_team` was asked for, and has nobody to count."""

    view: ConflictView
    why: Why
    secret: bool = False
    lone_team: bool = False


_BECAUSE = {
    Why.NO_GAME: "There is no game here, so",
    Why.NO_SESSION: "No session is running (`/session start`), so",
    Why.NO_CHARACTER: "You have no character in this game (`/character create`), so",
    Why.NOBODY_NAMED: "You named no `character`, so",
    Why.PREVIEW: "This is a preview, so",
}


def needs_scores(why: Why, who: str) -> BadInput:
    order = "Core Value, Profession and Capability, as in `Guard 3 2 4`"
    return BadInput(f"{_BECAUSE[why]} {{}} needs scores: {order}.", who)


def shown_only(typed: str | None) -> Words | None:
    """Words for an answer that is never stored, and so needs no author."""
    return Words(text) if (text := clean(typed or "")) else None


def quick(options: Options, caller: Caller, why: Why, character: Character | None = None) -> Quick:
    if not entrants.has_scores(options.against):
        raise needs_scores(why, "the opponent")
    them = entrants.improvised(options.against, caller)
    approach = choose(character, options.picks)
    me = entrants.improvised(options.character, caller) if options.character and not character else Entrant("")
    if me.scores:
        approach = Approach.of(me.scores)
    given = {"core-value": approach.core_value, "profession": approach.profession, "capability": approach.capability}
    if missing := [f"`{option}`" for option, pick in given.items() if pick is None]:
        raise BadInput(f"Your side is missing {' and '.join(missing)}. Give each as a number, with 0 for none.")
    infrastructure = character.sheet.infrastructure if character else 0
    me = replace(me, name=clean(me.name or caller.person.name))
    mine = replace(_participant(0, me, options.mine, infrastructure), approach=approach, goal=shown_only(options.goal))
    theirs = _participant(1, replace(them, name=them.name or OPPONENT), options.theirs, 0)
    conflict = Conflict(
        id="",
        turn=0,
        opened_by="",
        participants=(mine, theirs),
        parallel=options.parallel,
        title=shown_only(options.title),
    )
    lone_team = any(
        side.team and participant.modifiers.headcount == 1
        for side, participant in ((options.mine, mine), (options.theirs, theirs))
    )
    return Quick(view=view(conflict, {}), why=why, lone_team=lone_team)


def _participant(side: int, entrant: Entrant, options: SideOptions, infrastructure: int) -> Participant:
    return Participant(
        id=str(side),
        side=side,
        name=Words(entrant.name),
        approach=Approach.of(entrant.scores) if entrant.scores else Approach(),
        modifiers=options.modifiers(infrastructure, entrant.headcount if options.group is None else options.group),
        escalated_in=0 if options.escalates else None,
    )
