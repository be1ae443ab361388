"""What carries over to the next session: the weightiest of it for a card, and all of it for a file."""

from dataclasses import replace

from discord.utils import format_dt

from bot.cogs.conflicts import story
from bot.cogs.projects import wording
from bot.cogs.sessions import weights
from bot.cogs.sessions.fitting import Passage, Section, assured
from bot.cogs.sessions.moments import plot_passage
from bot.cogs.sessions.plot_story import PlotStories, PlotStory
from bot.cogs.shared import display
from bot.ui import esc, small, text
from engine.play.conflicts.view import ConflictView, sides
from engine.play.sessions.recap import Unfinished
from engine.records.events.projects import ProjectNote

_MOST_EFFECTS = 3


def _plots(found: Unfinished, moved: PlotStories) -> list[PlotStory]:
    """Each as it stands now, with who paid in the part of the story that is being told."""
    return [replace(moved.find(plot) or PlotStory(plot), plot=plot) for plot in found.plots]


def _conflict(view: ConflictView, most: int) -> str:
    return f"⚔️ {story.title(view.title, sides(view), most)}"


def project_lines(project: ProjectNote, most: int = 1_000) -> list[str]:
    return [f"{wording.ICON} {esc(project.who, most)}: {esc(project.name, most)}", wording.standing(project)]


def on_card(found: Unfinished, title: str, moved: PlotStories) -> Section:
    """It is dated, since the card isn't drawn again when these change."""
    passages = [
        *map(plot_passage, _plots(found, moved)),
        *(Passage(weights.TURNING_POINT, project_lines(project, 80)) for project in found.projects),
        *(Passage(weights.TURNING_POINT, [_conflict(view, 30)]) for view in found.conflicts),
        # The scenes have told of most of these Effects already, so here they count for less.
        *(
            Passage(view.note.level.price / 2, [display.effect_in_brief(view.note)])
            for view in found.effects[:_MOST_EFFECTS]
        ),
    ]
    return Section(
        heading=[f"### {title}", small(f"as of {format_dt(found.as_of, 'f')}")],
        passages=assured(passages, 1),
        total=len(found.plots) + len(found.projects) + found.conflict_count + found.effect_count,
        what="unfinished thing",
    )


def _more(left_out: int, noun: str, command: str) -> str:
    return f"…and {text.count(left_out, f'more {noun}')}: see `{command}`." if left_out > 0 else ""


def in_full(found: Unfinished, moved: PlotStories) -> list[str]:
    return text.lines(
        ("\n".join(plot.lines()) for plot in _plots(found, moved)),
        ("\n".join(project_lines(project)) for project in found.projects),
        (_conflict(view, 200) for view in found.conflicts),
        _more(found.conflict_count - len(found.conflicts), "conflict", "/status"),
        (display.effect(view.note) for view in found.effects),
        _more(found.effect_count - len(found.effects), "Effect", "/effects"),
    )
