"""The receipt that tells the table how much time has passed, and its **Details**."""

from bot.cogs.projects import ProjectAction
from bot.cogs.projects.wording import ICON as PROJECT_ICON
from bot.cogs.sessions.downtime import DowntimeAction
from bot.cogs.sessions.downtime.page_text import ICON
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, Card, CustomId, Tone, cut, esc, paginate, text
from engine.play.sessions.downtime import Changed
from engine.records.events import EffectNote
from engine.records.events.downtime import TimePassed
from engine.records.events.projects import ProjectNote

# How many finished Projects the receipt names. **Details** has all of them.
_MOST_PROJECTS = 2
# One Effect or Project of a Downtime, and whether an Effect ended.
Change = tuple[EffectNote | ProjectNote, bool]


def counts(event: TimePassed) -> list[str]:
    return text.lines(
        f"{text.count(len(event.ended), 'Effect')} ended" if event.ended else "",
        f"{text.count(len(event.stepped), 'Effect')} stepped down" if event.stepped else "",
    )


@event_text.register
def _passed(event: TimePassed, receipt: AnyReceipt) -> EventText:
    finished = text.fit([_finished(project) for project in event.finished], first=_MOST_PROJECTS)
    story = text.lines(counts(event), finished)
    buttons = [Button("Details", CustomId(DowntimeAction.DETAILS, receipt.action.id))] if story else []
    buttons += [
        Button(f"Advantage from {cut(project.name, 20)}", CustomId(ProjectAction.FINISH, project.id))
        for project in event.finished[:_MOST_PROJECTS]
    ]
    return EventText(ICON, "Time passes", event.time, story, tone=Tone.STORY, buttons=buttons)


def _finished(project: ProjectNote) -> str:
    return f"{PROJECT_ICON} {esc(project.who, 60)} finishes {esc(project.name, 100)}"


def changes(event: TimePassed) -> list[Change]:
    """All that changed: the Projects, and then the Effects by owner."""
    effects = [*((note, True) for note in event.ended), *((note, False) for note in event.stepped)]
    effects.sort(key=lambda change: str(change[0].on or ""))
    return [*((project, True) for project in event.finished), *effects]


def line(change: Change) -> str:
    note, ended = change
    return _finished(note) if isinstance(note, ProjectNote) else display.faded(note, ended=ended)


def details(found: Changed, action_id: str, number: int) -> Card:
    secret = [display.faded(change.note, ended=change.ended, mark="🔒") for change in found.in_secret]
    entries = [*secret, *map(line, changes(found.event))]
    page = paginate(entries, CustomId(DowntimeAction.DETAILS, action_id), number, str)
    lines = text.lines(f"### {ICON} What changed", text.quote(found.event.time), page.lines)
    return Card(lines, controls=[page.buttons], private=True)
