"""The row for a Project: something lasting that a character makes, at a cost in time."""

from dataclasses import dataclass
from enum import StrEnum

from engine.records.base import Id, OwnText, Row, Words
from engine.records.declarations import Ceiling, Index, Public, Stored
from engine.rules.projects import Terms


class ProjectState(StrEnum):
    PROPOSED = "proposed"
    UNDER_WAY = "under_way"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


UNFINISHED = [ProjectState.PROPOSED, ProjectState.UNDER_WAY]
OPEN_PROJECTS = Ceiling(
    25, "unfinished Projects", "Finish, abandon or decline one, from `/project`.", where={"state": UNFINISHED}
)


@dataclass(frozen=True, slots=True)
class Project(Row):
    """A Project is a proposal until the GM names its `time`.

    A proposal's two scores are read afresh from the sheet. Once it has a time, it keeps those that it was timed by.
    """

    STORED = Stored("project", indexes=(Index("ix_project_state", ("state", "turn")),))
    PUBLIC = Public()
    CEILINGS = (OPEN_PROJECTS,)
    REFERENCES = {"character_id": "Character"}

    id: Id
    turn: int
    character_id: Id
    name: Words
    terms: Terms
    capability: OwnText
    capability_score: int
    profession: Words
    profession_score: int
    state: ProjectState = ProjectState.PROPOSED
    time: Words | None = None
    left_advantage: bool = False
