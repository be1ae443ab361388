"""The events of a Project, from its proposal to its end."""

from dataclasses import dataclass

from engine.records.base import Id, Who, Words
from engine.records.events.base import Event
from engine.records.events.effects import EffectAdded
from engine.records.rows.projects import ProjectState
from engine.rules.projects import ProjectType


@dataclass(frozen=True)
class ProjectNote:
    """A Project as it stood after an event. `quicker` is its net steps, below 0 if it is slower than its baseline."""

    id: Id
    name: Words
    who: Who
    type: ProjectType
    quicker: int
    state: ProjectState
    time: Words | None = None


class ProjectProposed(Event):
    project: ProjectNote


class ProjectChanged(Event):
    """A proposal's name, terms or modifiers changed."""

    project: ProjectNote


class ProjectTimed(Event):
    """The GM named the time, which starts the Project, or named it `again`."""

    project: ProjectNote
    again: bool = False


class ProjectEnded(Event):
    """The Project's state says how. One that is finished may have left an `advantage`."""

    project: ProjectNote
    advantage: EffectAdded | None = None
