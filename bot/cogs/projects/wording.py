"""The words for a Project's terms and its time, which its card, forms and receipts share."""

from bot.ui import esc, small, text
from engine.play.projects import ProjectView
from engine.records.events.projects import ProjectNote
from engine.records.rows.projects import ProjectState
from engine.rules.projects import Group, Modifier, ProjectType

ICON = "🛠️"
TYPES = {
    ProjectType.CRAFT: "Craft",
    ProjectType.MINOR: "Minor Project",
    ProjectType.MAJOR: "Major Project",
    ProjectType.GREAT_WORK: "Great Work",
}
GROUPS = {
    Group.NONE: "No whole group",
    Group.CITY: "A ship or a city (I)",
    Group.NATION: "A nation (II)",
    Group.CIVILIZATION: "A civilization (III)",
}


def type_label(kind: ProjectType) -> str:
    return f"{TYPES[kind]}: {kind.baseline}"


def _direction(quicker: int) -> str:
    return "quicker" if quicker > 0 else "slower"


def net(project: ProjectNote) -> str:
    """`3 months, 2 steps quicker`"""
    steps = f", {text.count(abs(project.quicker), 'step')} {_direction(project.quicker)}" if project.quicker else ""
    return project.type.baseline + steps


def standing(project: ProjectNote) -> str:
    if project.state is ProjectState.PROPOSED:
        return "Waiting for the GM"
    if project.state is ProjectState.UNDER_WAY:
        return f"Time: {esc(project.time, 100)}"
    return project.state.title()


def working(view: ProjectView) -> list[str]:
    """The baseline, what the Project needs, each step and the net. If the character can't do it, why not."""
    project, terms = view.project, view.project.terms
    capability, profession = esc(project.capability, 30), esc(project.profession, 60)
    start = [type_label(terms.type), small(f"Needs {capability} {terms.minimum} and {profession} {terms.rating}")]
    if obstacle := view.obstacle:
        return [*start, "⚠️ " + obstacle.template.format(*(esc(value, 60) for value in obstacle.values))]
    reasons = {
        Modifier.PROFESSION: f"{profession} {project.profession_score}",
        Modifier.CAPABILITY: f"{capability} {project.capability_score}",
        Modifier.RESOURCES: "Outside resources",
        Modifier.DIFFICULTY: terms.difficulty.title(),
        Modifier.GROUP: GROUPS[terms.group],
    }
    steps = [f"{reasons[modifier]}: {abs(count)} {_direction(count)}" for modifier, count in view.steps.items()]
    conflict = small("It may need a conflict too.") if Modifier.GROUP in view.steps else ""
    return text.lines(start, steps, f"**{net(view.note)}**" if steps else "", conflict)
