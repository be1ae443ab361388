"""Proposing a Project, and changing its terms until the GM has named its time."""

from dataclasses import dataclass, replace
from typing import Any

from engine.play import limits
from engine.play.projects.views import ProjectView, unfinished, view, view_of
from engine.play.receipt import Receipt
from engine.play.refusals import WhichOne
from engine.play.runner import action, query
from engine.play.shared import naming, sheet_lines
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.table import Table
from engine.records.base import Words, new_id
from engine.records.events.projects import ProjectChanged, ProjectProposed
from engine.records.rows import Character
from engine.records.rows.projects import Project, ProjectState
from engine.rules import projects
from engine.rules.names import Choice, fits, name_key, nearest, pick
from engine.rules.projects import Modifier, Terms
from engine.rules.refusals import BadInput, NotNow
from engine.rules.sheet import CAPABILITIES

_CAPABILITIES = [Choice(name, name, name, name) for name in CAPABILITIES]


@dataclass(frozen=True)
class Proposed:
    receipt: Receipt[ProjectProposed | ProjectChanged]
    view: ProjectView


@query
def to_propose(table: Table, character_id: str | None) -> Character:
    """The character whose form opens. A GM who has named nobody is asked to choose one."""
    if table.is_gm and not character_id and table.party:
        raise WhichOne([(character.id, character.name) for character in table.party])
    return naming.acting(table, naming.value_of(character_id) if character_id else None)


@action
def propose(
    table: Table,
    name: str,
    terms: Terms,
    capability: str,
    profession: str,
    character: str | None = None,
    ask_rating: bool = False,
) -> Proposed:
    """`ask_rating` is for a caller who had no way to give the Profession rating. See `_with_rating_asked`."""
    maker = naming.acting(table, character)
    projects.check(terms)
    project = Project(
        id=new_id(),
        turn=table.ledger.turn,
        character_id=maker.id,
        name=_name(table, name),
        terms=terms,
        capability=pick(capability, _CAPABILITIES, "Capability"),
        capability_score=0,
        profession=_profession(table, maker, profession),
        profession_score=0,
    )
    found = _possible(_with_rating_asked(table, project, maker) if ask_rating else project, maker)
    table.ledger.add(found.project)
    return Proposed(table.record(ProjectProposed(found.note), maker), found)


def _to_change(table: Table, project_id: str) -> ProjectView:
    found = view(table, project_id)
    table.require_control(found.character)
    if found.project.state is not ProjectState.PROPOSED:
        raise NotNow("“{}” is no longer a proposal, so its terms are settled.", found.project.name)
    return found


to_change = query(_to_change)


@action
def change(
    table: Table,
    /,
    project_id: str,
    *,
    name: str | None = None,
    capability: str | None = None,
    profession: str | None = None,
    **terms: Any,
) -> Proposed:
    """Change a proposal. `terms` are fields of `Terms`, and whatever isn't given stays as it is."""
    before = _to_change(table, project_id)
    maker = before.character
    project = replace(before.project, terms=replace(before.project.terms, **terms))
    projects.check(project.terms)
    if name is not None and name != project.name.text:
        project = replace(project, name=_name(table, name, renamed=project))
    if capability is not None:
        project = replace(project, capability=pick(capability, _CAPABILITIES, "Capability"))
    if profession is not None and profession != project.profession.text:
        project = replace(project, profession=_profession(table, maker, profession))
        if "rating" not in terms:
            project = _with_rating_asked(table, project, maker)
    if project == before.project:
        raise NotNow("That is how it stands already, so nothing changed.")
    after = _possible(project, maker)
    table.ledger.update(after.project)
    return Proposed(table.record(ProjectChanged(after.note), maker), after)


def _with_rating_asked(table: Table, project: Project, maker: Character) -> Project:
    """If only the Profession falls short, offer to lower the rating, for which the form has no room."""
    scored = view_of(project, maker).project
    score = scored.profession_score
    if projects.lacking(project.terms, capability=scored.capability_score, profession=score) != [Modifier.PROFESSION]:
        return project
    question = "{} has {} {}, and a Project needs {} unless the GM asks for less. Propose it at {}?"
    values = maker.name, project.profession, score, project.terms.rating, score
    lowered = ask(table.caller, AskFirst(question, *values, answers={"Propose it": {"lowered": True}})).get("lowered")
    return replace(project, terms=replace(project.terms, rating=score)) if lowered else project


def _possible(project: Project, maker: Character) -> ProjectView:
    found = view_of(project, maker)
    if obstacle := found.obstacle:
        raise obstacle
    return found


def _name(table: Table, typed: str, renamed: Project | None = None) -> Words:
    name = table.words(typed, "name", limits.TITLE)
    others = (other.project for other in unfinished(table) if not (renamed and other.project.id == renamed.id))
    if any(name_key(other.name.text) == name_key(name.text) for other in others):
        raise BadInput("An unfinished Project is called “{}” already. `/project` lists them.", name)
    return name


def _profession(table: Table, maker: Character, typed: str) -> Words:
    """One from the sheet, or any other, in which the character counts as untrained."""
    choices = sheet_lines.profession_choices(maker.sheet)
    if fits(typed, choices):
        return maker.words(pick(typed, choices, "Profession on this sheet").name)
    other = table.words(typed, "Profession", limits.TITLE)
    if near := nearest(typed, (choice.name for choice in choices), cutoff=0.75):
        question = "{} has no Profession called “{}”. Did you mean {}?"
        answers = {"Yes": {"on_sheet": True}, "No": {"on_sheet": False}}
        if ask(table.caller, AskFirst(question, maker.name, other, near[0], answers=answers)).get("on_sheet"):
            return maker.words(near[0])
    return other
