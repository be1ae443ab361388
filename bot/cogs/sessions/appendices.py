"""The chronicle's last chapters, which follow each character, NPC, Plot and Project through the whole campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.cogs.sessions import markdown
from bot.cogs.sessions.moments import Moment
from bot.cogs.sessions.plot_story import PlotStories
from bot.cogs.sessions.sheet_story import sheet_changes
from bot.cogs.sessions.unfinished import project_lines
from bot.cogs.shared.event_text import AnyReceipt
from bot.ui import esc
from engine.records import events
from engine.records.base import Who, parts
from engine.records.events.offstage import OFFSTAGE
from engine.records.events.projects import ProjectNote
from engine.records.rows.projects import ProjectState


@dataclass
class _Seen:
    """Someone under their latest name. `first` and `last` name chapters, and `changes` are a player character's."""

    who: Who
    first: str
    last: str
    changes: list[str] = field(default_factory=list)


def _change(receipt: AnyReceipt) -> tuple[Who, str] | None:
    """Whom the action changed for good, and how."""
    match event := receipt.event:
        case events.CharacterCreated():
            return event.who, "joins the story"
        case events.SheetEdited() if changes := sheet_changes(event):
            return event.who, "; ".join(changes)
        case events.CharacterGiven():
            return event.who, f"passes to {esc(receipt.name(event.to_seat_id))}"
        case events.FateAccepted():
            return event.who, f"accepts their fate: {esc(event.hazard)}"
        case events.CharacterRetired():
            return event.who, "retires"
    return None


class Appendices:
    def __init__(self, player_characters: Mapping[str, str]) -> None:
        self._players = player_characters
        self._seen: dict[str, _Seen] = {}
        self.plots = PlotStories()
        # Each Project as it last stood, and since when.
        self.projects: dict[str, tuple[ProjectNote, str]] = {}

    def follow(self, story: Sequence[Moment], when: str) -> None:
        """Take in one chapter. `when` names it, as in `session 3`."""
        self.plots.follow(moment.receipt for moment in story)
        for moment in story:
            event = moment.receipt.event
            # An improvised opponent has no id, and nor has an NPC while it is hidden.
            for who in parts(event, Who):
                if who.id and not isinstance(event, OFFSTAGE):
                    seen = self._seen.setdefault(who.id, _Seen(who=who, first=when, last=when))
                    seen.who, seen.last = who, when
            for project in parts(event, ProjectNote):
                self.projects[project.id] = project, when
            if (change := _change(moment.receipt)) and (changed := self._seen.get(change[0].id or "")):
                changed.changes.append(f"{when.capitalize()}: {change[1]}")

    @property
    def cast(self) -> list[_Seen]:
        return [seen for key, seen in self._seen.items() if key not in self._players]

    def blocks(self) -> list[str]:
        characters = [
            block
            for key, seen in self._seen.items()
            if key in self._players
            for block in markdown.listed(f"### {esc(seen.who)} ({esc(self._players[key])})", seen.changes)
        ]
        cast = [
            f"**{esc(seen.who)}**: first met {_in(seen.first)}"
            + (f", and last seen {_in(seen.last)}" if seen.last != seen.first else "")
            for seen in self.cast
        ]
        projects = [
            "\n".join(project_lines(project)) + f" ({when})"
            for project, when in self.projects.values()
            if project.state not in (ProjectState.DECLINED, ProjectState.WITHDRAWN)
        ]
        return [
            *(["## The characters", *characters] if characters else []),
            *markdown.listed("## The cast", cast),
            *markdown.listed("## The Plots", ["\n".join(plot.lines()) for plot in self.plots.stories]),
            *markdown.listed("## The Projects", projects),
        ]


def _in(when: str) -> str:
    return f"in {when}" if when.startswith("session") else when
