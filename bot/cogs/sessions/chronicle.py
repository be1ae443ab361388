"""The chronicle: the whole campaign as a book, and a short card to go with it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.sessions import markdown
from bot.cogs.sessions.appendices import Appendices
from bot.cogs.sessions.downtime import events as downtime
from bot.cogs.sessions.downtime.page_text import ICON
from bot.cogs.sessions.moments import Moment, Routine, during, moment_of, moments
from bot.cogs.sessions.plot_story import PlotStories
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt
from bot.ui import Card, Tone, esc, small, text
from engine.play.sessions.chronicle import Outline, Present
from engine.play.sessions.recap import Recap
from engine.records.events import ConflictResolved, EffectNote
from engine.records.events.downtime import TimePassed
from engine.records.rows import PlotState, Session
from engine.records.rows.projects import ProjectState

_SESSIONS_ON_CARD = 5


def _for_the_book(moment: Moment) -> Moment:
    """Dozens of Effects can fade in a Downtime. The book counts them, and names only those that had words."""
    event = moment.receipt.event
    if not isinstance(event, TimePassed):
        return moment
    changes = downtime.changes(event)
    named = [change for change in changes if not isinstance(change[0], EffectNote) or change[0].description]
    left_out = len(changes) - len(named)
    rest = f"{'…and ' if named else ''}{text.count(left_out, 'Effect')} that nobody described" if left_out else ""
    head = [f"{ICON} **Time passes**", f"> {esc(event.time)}"]
    return replace(moment, in_full=text.lines(head, downtime.counts(event), map(downtime.line, named), rest))


class Chronicle:
    """Give it each session in order, and then finish it. It keeps no session's actions, only the compressed text."""

    def __init__(self, outline: Outline) -> None:
        self._game = esc(outline.game)
        self._file = markdown.MarkdownFile(f"{text.slug(outline.game)}-chronicle")
        self._file.write([f"# The chronicle of {self._game}"])
        self._appendices = Appendices(outline.player_characters)
        self._sessions: list[Session] = []
        self._conflicts = 0

    def add(self, recap: Recap) -> None:
        session = recap.session
        self._add_between(recap.before, after=session.number - 1)
        story = self._take_in(moments(recap, during(recap)), f"session {session.number}")
        date = f"{session.started_at:%Y-%m-%d}{'' if session.ended_at else ', and still running'}"
        self._file.write([f"## {display.titled('Session', session)}", date, *markdown.scenes(recap, story, "###")])
        self._sessions.append(session)

    def finish(self, present: Present, upload_limit: int) -> Card:
        self._add_between(present.since, after=len(self._sessions))
        # The Plots and Projects have chapters of their own.
        threads = replace(present.threads, plots=[], projects=[])
        self._file.write([*self._appendices.blocks(), *markdown.still_open(threads, PlotStories())])
        return Card(self._summary(), Tone.STORY, file=self._file.attachment(upload_limit))

    def _add_between(self, happened: Sequence[AnyReceipt], after: int) -> None:
        when = f"after session {after}" if after else "before the first session"
        if story := self._take_in([moment for receipt in happened if (moment := moment_of(receipt))], when):
            passed = [esc(receipt.event.time) for receipt in happened if isinstance(receipt.event, TimePassed)]
            title = f"Downtime {when}: {'; '.join(passed)}" if passed else when.capitalize()
            self._file.write([f"## {title}", *(markdown.paragraph(moment.in_full) for moment in story)])

    def _take_in(self, story: Sequence[Moment], when: str) -> list[Moment]:
        """Note a chapter for the appendices and the card, and give those of its moments that a book would tell."""
        self._appendices.follow(story, when)
        self._conflicts += sum(isinstance(moment.receipt.event, ConflictResolved) for moment in story)
        return [_for_the_book(moment) for moment in story if not isinstance(moment.receipt.event, Routine)]

    def _summary(self) -> list[str]:
        completed = sum(story.plot.state is PlotState.COMPLETE for story in self._appendices.plots.stories)
        built = sum(project.state is ProjectState.FINISHED for project, _ in self._appendices.projects.values())
        tallies = [
            (len(self._sessions), "session", "played"),
            (self._conflicts, "conflict", "resolved"),
            (len(self._appendices.cast), "NPC", "met"),
            (completed, "Plot", "completed"),
            (built, "Project", "finished"),
        ]
        titled = [display.titled("Session", session) for session in reversed(self._sessions) if session.title]
        return text.lines(
            f"## 📖 The chronicle of {self._game}",
            (f"{text.count(number, noun)} {verb}" for number, noun, verb in tallies if number),
            ["### Lately", *text.fit(titled, 2_000, first=_SESSIONS_ON_CARD)] if titled else [],
            small("The attached file has every session."),
        )
