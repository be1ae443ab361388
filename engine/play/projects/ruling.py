"""The GM names a Project's time or declines it, and later finishes or abandons it."""

from dataclasses import replace

from engine.play import limits
from engine.play.effects import giving
from engine.play.projects.views import ProjectView, view
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared.table import Table
from engine.records.events import EffectAdded
from engine.records.events.projects import ProjectEnded, ProjectNote, ProjectTimed
from engine.records.rows import Origin
from engine.records.rows.projects import UNFINISHED, Project, ProjectState
from engine.rules import Kind, Level
from engine.rules.names import name_key
from engine.rules.refusals import NotNow

_STANDING = {
    ProjectState.PROPOSED: "is still waiting for its time",
    ProjectState.UNDER_WAY: "is under way already",
    ProjectState.FINISHED: "is finished",
    ProjectState.ABANDONED: "was abandoned",
    ProjectState.DECLINED: "was declined",
    ProjectState.WITHDRAWN: "was withdrawn",
}


def _require_state(found: ProjectView, *states: ProjectState) -> ProjectView:
    if found.project.state not in states:
        raise NotNow(f"“{{}}” {_STANDING[found.project.state]}, so nothing changed.", found.project.name)
    return found


def _save(table: Table, found: ProjectView, changed: Project) -> ProjectNote:
    return ProjectView(table.ledger.update(changed), found.character).note


def set_state(table: Table, found: ProjectView, state: ProjectState) -> ProjectNote:
    return _save(table, found, replace(found.project, state=state))


def _to_time(table: Table, project_id: str) -> ProjectView:
    table.require_gm("name a Project's time")
    found = _require_state(view(table, project_id), *UNFINISHED)
    if obstacle := found.obstacle:
        raise obstacle
    return found


to_time = query(_to_time)


@action
def name_time(table: Table, project_id: str, time: str, version: str | None = None) -> Receipt[ProjectTimed]:
    """Start a Project, or give one that is under way another time. `version` is that of the view that the GM saw."""
    found = _to_time(table, project_id)
    project, words = found.project, table.words(time, "time", limits.TITLE)
    if words.text == str(project.time or ""):
        raise NotNow("That is its time already, so nothing changed.")
    if version not in (None, found.version):
        raise NotNow("“{}” changed while the form was open, so nothing was saved. Look at it again.", project.name)
    note = _save(table, found, replace(project, state=ProjectState.UNDER_WAY, time=words))
    return table.record(ProjectTimed(project=note, again=project.state is ProjectState.UNDER_WAY))


def _end(table: Table, found: ProjectView, *, was: ProjectState, now: ProjectState) -> Receipt[ProjectEnded]:
    return table.record(ProjectEnded(project=set_state(table, _require_state(found, was), now)))


@action
def decline(table: Table, project_id: str) -> Receipt[ProjectEnded]:
    table.require_gm("decline a Project")
    return _end(table, view(table, project_id), was=ProjectState.PROPOSED, now=ProjectState.DECLINED)


@action
def withdraw(table: Table, project_id: str) -> Receipt[ProjectEnded]:
    found = view(table, project_id)
    table.require_control(found.character)
    return _end(table, found, was=ProjectState.PROPOSED, now=ProjectState.WITHDRAWN)


@action
def abandon(table: Table, project_id: str) -> Receipt[ProjectEnded]:
    table.require_gm("abandon a Project")
    return _end(table, view(table, project_id), was=ProjectState.UNDER_WAY, now=ProjectState.ABANDONED)


def _to_finish(table: Table, project_id: str) -> ProjectView:
    table.require_gm("finish a Project")
    found = _require_state(view(table, project_id), ProjectState.UNDER_WAY, ProjectState.FINISHED)
    if found.project.left_advantage:
        raise NotNow("“{}” is finished, and has left its Advantage.", found.project.name)
    return found


to_finish = query(_to_finish)


@action
def finish(
    table: Table, project_id: str, advantage: str = "", level: Level = Level.MODERATE, on: str | None = None
) -> Receipt[ProjectEnded | EffectAdded]:
    """Finish a Project, and leave the `advantage` if one is described. One that finished without can still leave it.

    The Advantage is for the Project's character, unless `on` names others as `/gm effect` does.
    """
    found = _to_finish(table, project_id)
    project = found.project
    if not name_key(advantage):
        return _end(table, found, was=ProjectState.UNDER_WAY, now=ProjectState.FINISHED)
    holders = giving.holders_named(table.public, on) if on else [found.character]
    words = table.words(advantage, "Advantage", limits.DESCRIPTION)
    given = giving.give(table, holders, level, Kind.ADVANTAGE, words, origin=Origin.PROJECT, through=project.name)
    note = _save(table, found, replace(project, state=ProjectState.FINISHED, left_advantage=True))
    was_finished = project.state is ProjectState.FINISHED
    return table.record(given if was_finished else ProjectEnded(project=note, advantage=given))
