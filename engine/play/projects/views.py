"""Projects as their cards show them. Every Project is public."""

import zlib
from dataclasses import dataclass, replace

from engine.play.runner import query
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.events.projects import ProjectNote
from engine.records.rows import Character
from engine.records.rows.projects import UNFINISHED, Project, ProjectState
from engine.rules import projects
from engine.rules.projects import Modifier
from engine.rules.refusals import NotNow


@dataclass(frozen=True)
class ProjectView:
    """`project` has the scores that count now: for a proposal, those that are on the sheet today."""

    project: Project
    character: Character

    @property
    def steps(self) -> dict[Modifier, int]:
        project = self.project
        return projects.steps(project.terms, capability=project.capability_score, profession=project.profession_score)

    @property
    def note(self) -> ProjectNote:
        project = self.project
        return ProjectNote(
            id=project.id,
            name=project.name,
            who=self.character.who,
            type=project.terms.type,
            quicker=sum(self.steps.values()),
            state=project.state,
            time=project.time,
        )

    @property
    def obstacle(self) -> NotNow | None:
        """Why the character can't do this Project, if they can't."""
        project, name = self.project, self.character.name
        if self.character.retired and project.state is ProjectState.PROPOSED:
            return NotNow("{} is retired, and so can't begin a Project.", name)
        scores = {
            Modifier.CAPABILITY: (project.capability, project.terms.minimum, project.capability_score),
            Modifier.PROFESSION: (project.profession, project.terms.rating, project.profession_score),
        }
        low = projects.lacking(project.terms, capability=project.capability_score, profession=project.profession_score)
        if not low:
            return None
        reasons = " ".join("It needs {} {}, and they have {}." for _ in low)
        return NotNow("{} can't do this Project. " + reasons, name, *(part for score in low for part in scores[score]))

    @property
    def version(self) -> str:
        """A form carries this, so that the GM never names a time for terms that changed while it was open."""
        # The turn is left out, since it counts secret actions too.
        return f"{zlib.crc32(repr(replace(self.project, turn=0)).encode()):x}"


@dataclass(frozen=True)
class ProjectList:
    projects: list[ProjectView]
    may_propose: bool


def view_of(project: Project, character: Character) -> ProjectView:
    if project.state is not ProjectState.PROPOSED:
        return ProjectView(project, character)
    sheet = character.sheet
    capability = next((rating.score for rating in sheet.capabilities if rating.name == project.capability), 0)
    scored = replace(project, capability_score=capability, profession_score=sheet.profession(project.profession.text))
    return ProjectView(scored, character)


def view(table: Table, project_id: str) -> ProjectView:
    project = table.need(Project, project_id)
    return view_of(project, table.need(Character, project.character_id))


show = query(view)


def in_state(table: Table, *states: ProjectState) -> list[ProjectView]:
    """Oldest first."""
    found = table.ledger.find(Project, state=list(states))
    characters = naming.loaded(table, (project.character_id for project in found))
    return [view_of(project, characters[project.character_id]) for project in found]


def proposals(table: Table) -> list[ProjectView]:
    """The Projects that wait for the GM to name their time."""
    return in_state(table, ProjectState.PROPOSED)


def unfinished(table: Table) -> list[ProjectView]:
    return in_state(table, *UNFINISHED)


@query
def listing(table: Table) -> ProjectList:
    """The unfinished Projects, and then the finished ones from the newest back."""
    return ProjectList(
        projects=[*unfinished(table), *reversed(in_state(table, ProjectState.FINISHED))],
        may_propose=bool(table.characters if table.is_gm else table.active),
    )
