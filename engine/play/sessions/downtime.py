"""Downtime: the GM plans in private which Effects fade and which Projects finish, and then lets the time pass."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.projects import ruling
from engine.play.projects import views as projects
from engine.play.receipt import Receipt
from engine.play.refusals import Gone
from engine.play.runner import action, query
from engine.play.sessions import downtime_plan as plans
from engine.play.sessions.downtime_page import DowntimePage, page_of
from engine.play.sessions.downtime_plan import Fate, Plan, Result
from engine.play.shared import open_effects, secret_changes
from engine.play.shared.secret_changes import SecretChange
from engine.play.shared.table import Table
from engine.records.base import new_id
from engine.records.events.downtime import TimePassed
from engine.records.rows import Effect, EffectState
from engine.records.rows.projects import ProjectState
from engine.rules.refusals import NotNow
from engine.store import effects as stored_effects
from engine.store import log


@dataclass(frozen=True)
class Passed:
    receipt: Receipt[TimePassed]
    plan: Plan


@dataclass(frozen=True)
class Changed:
    """All that a Downtime did. Only a GM gets what it did `in_secret`."""

    event: TimePassed
    in_secret: list[SecretChange]


def _time(table: Table, typed: str | None) -> str:
    return str(table.any_words(typed, "time", limits.TITLE) or "")


def _is_carried_out(table: Table, plan: Plan) -> bool:
    """After an undo the plan is open again, so that the GM can mend one choice and keep the others."""
    found = log.get(table.ledger, plan.result.action_id) if plan.result else None
    return bool(found and not found.undone)


def _open_plan(table: Table, plan_id: str) -> Plan:
    plan = plans.load(table, plan_id)
    if _is_carried_out(table, plan):
        raise NotNow("That time has passed already. `/session downtime` lets more pass.")
    return plan


def _saved(table: Table, plan: Plan, page: int) -> DowntimePage:
    plans.save(table, plan)
    return page_of(table, plan, page)


@action
def begin(table: Table, time: str | None = None) -> DowntimePage:
    table.require_gm(plans.DOING)
    still_open = stored_effects.outlines(table.ledger)
    plan = Plan(id=new_id(), time=_time(table, time), seen={one.id: plans.version(one) for one in still_open})
    plans.save(table, plan)
    return page_of(table, plan, 0, still_open)


@query
def look(table: Table, plan_id: str, page: int) -> DowntimePage | Plan:
    """A page of the plan, or only the plan once it has been carried out."""
    plan = plans.load(table, plan_id)
    return plan if _is_carried_out(table, plan) else page_of(table, plan, page)


to_name_time = query(_open_plan)


@action
def name_time(table: Table, plan_id: str, time: str, page: int) -> DowntimePage:
    return _saved(table, replace(_open_plan(table, plan_id), time=_time(table, time)), page)


@action
def choose(table: Table, plan_id: str, fate: Fate, versions: Mapping[str, str], page: int) -> DowntimePage:
    """Choose a fate for some Effects. `versions` has, by id, the version of each that the GM's menu showed."""
    plan = _open_plan(table, plan_id)
    chosen = replace(plan, seen={**plan.seen, **versions}, fates=plan.fates | dict.fromkeys(versions, fate))
    return _saved(table, chosen, page)


@action
def choose_projects(table: Table, plan_id: str, finish: Mapping[str, bool], page: int) -> DowntimePage:
    """`finish` says, by id, whether each of these Projects is to finish."""
    plan = _open_plan(table, plan_id)
    finishing = frozenset(project_id for project_id in {*plan.finishing, *finish} if finish.get(project_id, True))
    return _saved(table, replace(plan, finishing=finishing), page)


@action
def let_pass(table: Table, plan_id: str, rest: Fate, time: str | None = None) -> Passed:
    """Carry the plan out, with the fate `rest` for each Effect that the GM saw and made no choice for."""
    plan = _open_plan(table, plan_id)
    words = table.words(plan.time if time is None else time, "time", limits.TITLE)
    effects = table.ledger.find(Effect, state=EffectState.OPEN)
    seen = [effect for effect in effects if plan.has_seen(effect)]
    fates = {effect.id: plan.fates.get(effect.id, rest) for effect in seen}
    faded = [_fade(table, effect, fates[effect.id]) for effect in seen if fates[effect.id] is not Fate.KEEP]
    known = open_effects.views(table.public, faded)

    under_way = projects.in_state(table, ProjectState.UNDER_WAY)
    finishing = [found for found in under_way if found.project.id in plan.finishing]
    event = TimePassed(
        time=words,
        ended=tuple(view.note for view in known if view.effect.state is EffectState.OVER),
        stepped=tuple(view.note for view in known if view.effect.state is EffectState.OPEN),
        finished=tuple(ruling.set_state(table, found, ProjectState.FINISHED) for found in finishing),
    )
    receipt = table.record(event, publish=True)

    result = Result(
        action_id=receipt.action.id, secret_effects=len(faded) - len(known), left_alone=len(effects) - len(seen)
    )
    done = replace(plan, time=words.text, result=result)
    plans.save(table, done)
    return Passed(receipt, done)


def _fade(table: Table, effect: Effect, fate: Fate) -> Effect:
    """A Minor Effect that steps down would be Trivial, and so it ends."""
    lower = effect.level.stepped(-1)
    if fate is Fate.STEP and lower and lower.lasts:
        return table.ledger.update(replace(effect, level=lower))
    return table.ledger.update(replace(effect, state=EffectState.OVER))


@query
def what_changed(table: Table, action_id: str) -> Changed:
    found = log.get(table.ledger.public, action_id)
    if found is None or not isinstance(found.action.event, TimePassed):
        raise Gone("Downtime")
    if found.undone:
        raise NotNow("That Downtime was undone, so nothing of it stands.")
    return Changed(event=found.action.event, in_secret=secret_changes.made_by(table, found.action))
