"""The words for what happens to a Project, on receipts and in the log."""

from bot.cogs.projects import wording
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, small, text
from engine.records.events.projects import ProjectChanged, ProjectEnded, ProjectProposed, ProjectTimed
from engine.records.rows.projects import ProjectState


@event_text.register
def _proposed(event: ProjectProposed, receipt: AnyReceipt) -> EventText:
    project = event.project
    headline = f"{esc(project.who)} proposes a Project"
    return EventText(wording.ICON, headline, project.name, [wording.net(project)], tone=Tone.STORY)


@event_text.register
def _changed(event: ProjectChanged, receipt: AnyReceipt) -> EventText:
    project = event.project
    headline = f"{esc(project.who)}'s proposal has new terms"
    return EventText(wording.ICON, headline, project.name, [wording.net(project)], bookkeeping=True)


@event_text.register
def _timed(event: ProjectTimed, receipt: AnyReceipt) -> EventText:
    project = event.project
    who = esc(project.who)
    headline = f"{who}'s Project has a new time" if event.again else f"{who} begins a Project"
    return EventText(wording.ICON, headline, project.name, [wording.standing(project)], tone=Tone.STORY)


@event_text.register
def _ended(event: ProjectEnded, receipt: AnyReceipt) -> EventText:
    project, story = event.project, []
    who = esc(project.who)
    headline = f"{who} finishes a Project"
    if project.state is not ProjectState.FINISHED:
        headline = f"{who}'s Project is {project.state}"
    if event.advantage:
        given = event_text(event.advantage, receipt)
        story = text.lines(f"{given.icon} {given.headline}", small(esc(given.quote)))
    return EventText(wording.ICON, headline, project.name, story, tone=Tone.STORY)
