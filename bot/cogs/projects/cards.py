"""A Project's live card, and the list of Projects."""

from dataclasses import replace

from bot.cogs.projects import ProjectAction, wording
from bot.cogs.shared.live import draw
from bot.ui import Button, Card, CustomId, Menu, Option, Place, Style, Tone, cut, esc, paginate, small, text
from engine.play.projects import ProjectList, ProjectView, Proposed
from engine.records.rows.projects import UNFINISHED, Project, ProjectState
from engine.records.subjects import Shown, Subject

_ON_A_PAGE = 10


def proposal_buttons(project_id: str) -> list[Button]:
    """The GM's two answers to a proposal."""
    return [
        Button("Name the time", CustomId(ProjectAction.TIME, project_id), Style.MAIN),
        Button("Decline", CustomId(ProjectAction.DECLINE, project_id)),
    ]


def _controls(project: Project) -> list[list[Button]]:
    def button(label: str, action: ProjectAction) -> Button:
        return Button(label, CustomId(action, project.id))

    match project.state:
        case ProjectState.PROPOSED:
            changes = [button("Terms", ProjectAction.TERMS), button("Modifiers", ProjectAction.MODIFIERS)]
            return [proposal_buttons(project.id), [*changes, button("Withdraw", ProjectAction.WITHDRAW)]]
        case ProjectState.UNDER_WAY:
            ends = [button("Finish", ProjectAction.FINISH), button("Abandon", ProjectAction.ABANDON)]
            return [[*ends, button("Change the time", ProjectAction.TIME)]]
        case ProjectState.FINISHED if not project.left_advantage:
            return [[button("Leave an Advantage", ProjectAction.FINISH)]]
    return []


@draw.register
def card(view: ProjectView) -> Card:
    project = view.project
    lines = text.lines(
        f"{wording.ICON} **{esc(project.name, 200)}**",
        small(f"A Project of {esc(view.character.name, 120)}"),
        wording.working(view) if project.state in UNFINISHED else [],
        f"**{wording.standing(view.note)}**",
    )
    return Card(lines, Tone.STORY, _controls(project), shows=Subject(Shown.PROJECT, project.id))


def proposed(result: Proposed) -> Card:
    return card(result.view)


def changed(result: Proposed) -> Card:
    return replace(card(result.view), place=Place.LIVE)


def entry(view: ProjectView) -> str:
    """A Project in a list: its name, whose it is, and how it stands."""
    whose, standing = small(esc(view.character.name, 60)), small(wording.standing(view.note))
    return "\n".join([f"{wording.ICON} **{esc(view.project.name, 100)}**", whose, standing])


def listing(found: ProjectList, number: int = 0) -> Card:
    turn = CustomId(ProjectAction.LIST, detail=str(number))
    page = paginate(found.projects, turn, number, entry, most=_ON_A_PAGE)
    empty = "None yet. A Project makes something that lasts, and costs time."
    shown = [Option(view.project.id, cut(view.project.name, 100), view.character.name) for view in page.items]
    menu = Menu("Show one to the table", CustomId(ProjectAction.SHOW), shown)
    propose = [Button("Propose one", CustomId(ProjectAction.NEW))] if found.may_propose else []
    lines = text.lines("### Projects", page.lines or empty)
    return Card(lines, controls=[menu, [*page.buttons, *propose]], private=True, again=turn)
