"""One page of the GM's Downtime plan: the open Effects by owner, with what has been chosen for each."""

from collections import Counter
from dataclasses import dataclass

from engine.play.projects import views as projects
from engine.play.projects.views import ProjectView
from engine.play.sessions.downtime_plan import Fate, Plan
from engine.play.shared import naming, open_effects
from engine.play.shared.open_effects import EffectView
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.events.downtime import TimePassed
from engine.records.events.projects import ProjectTimed
from engine.records.rows import Character, Effect, EffectState, Session
from engine.records.rows.projects import ProjectState
from engine.rules import Level
from engine.store import effects as stored_effects
from engine.store import log
from engine.store.effects import Outline

PAGE = 30


@dataclass(frozen=True)
class Entry:
    """An open Effect. It is on the world if it has no `owner`, and its `age` is in sessions."""

    view: EffectView
    owner: Character | None
    age: int
    chosen: Fate | None
    seen: bool


@dataclass(frozen=True)
class Tally:
    """All the open Effects, on every page. Those that were seen and have no choice of their own are "the rest"."""

    chosen: Counter[Fate]
    rest: Counter[Level]
    unseen: int


@dataclass(frozen=True)
class DowntimePage:
    """`first_owners` has the owner with whom each page begins, and `number` counts from 0.

    `time_had` has, by the id of each Project, the GM's words for each Downtime since it began.
    """

    plan: Plan
    number: int
    first_owners: list[Character | None]
    entries: list[Entry]
    tally: Tally
    projects: list[ProjectView]
    time_had: dict[str, list[Words]]


def _place(effect: Outline, owner: Character | None) -> tuple[object, ...]:
    """The players' characters come first, then the world, then NPCs. An owner's Effects go from the heaviest down."""
    group = 1 if owner is None else 2 if owner.npc or owner.retired else 0
    whose = (owner.name_key, owner.id) if owner else ()
    return group, whose, -effect.level.price, effect.turn, effect.id


def _tally(plan: Plan, effects: list[Outline]) -> Tally:
    seen = [effect for effect in effects if plan.has_seen(effect)]
    return Tally(
        chosen=Counter(plan.fates[effect.id] for effect in seen if effect.id in plan.fates),
        rest=Counter(effect.level for effect in seen if effect.id not in plan.fates),
        unseen=len(effects) - len(seen),
    )


def _time_had(table: Table, under_way: list[ProjectView]) -> dict[str, list[Words]]:
    if not under_way:
        return {}
    had: dict[str, list[Words]] = {}
    first_proposed = min(found.project.turn for found in under_way)
    for action in log.standing_after(table.ledger, first_proposed, (ProjectTimed, TimePassed)):
        if isinstance(action.event, ProjectTimed):
            had.setdefault(action.event.project.id, [])
        elif isinstance(action.event, TimePassed):
            for times in had.values():
                times.append(action.event.time)
    return had


def page_of(table: Table, plan: Plan, number: int, still_open: list[Outline] | None = None) -> DowntimePage:
    effects = stored_effects.outlines(table.ledger) if still_open is None else still_open
    characters = naming.loaded(table, (effect.character_id for effect in effects))

    def owner(effect: Effect | Outline) -> Character | None:
        return characters.get(effect.character_id or "")

    effects.sort(key=lambda effect: _place(effect, owner(effect)))
    first_owners = [owner(effect) for effect in effects[::PAGE]]
    number = max(0, min(number, len(first_owners) - 1))
    on_the_page = [effect.id for effect in effects[number * PAGE : (number + 1) * PAGE]]
    shown = table.ledger.find(Effect, id=on_the_page, state=EffectState.OPEN)
    shown.sort(key=lambda effect: on_the_page.index(effect.id))

    views = {view.effect.id: view for view in open_effects.views(table, shown)}
    latest_session = table.ledger.count(Session)
    entries = [
        Entry(
            view=views[effect.id],
            owner=owner(effect),
            age=max(0, latest_session - (effect.session or stored_effects.session_before(table.ledger, effect))),
            chosen=plan.chosen_for(effect),
            seen=plan.has_seen(effect),
        )
        for effect in shown
    ]
    under_way = projects.in_state(table, ProjectState.UNDER_WAY)
    return DowntimePage(
        plan=plan,
        number=number,
        first_owners=first_owners,
        entries=entries,
        tally=_tally(plan, effects),
        projects=under_way,
        time_had=_time_had(table, under_way),
    )
