"""A session retold on a card, and the questions before one ends."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.effects.events import clear_minors
from bot.cogs.sessions import SessionAction, fitting, markdown, unfinished, weights
from bot.cogs.sessions.fitting import Passage, Section
from bot.cogs.sessions.moments import Moment, by_origin, during, moments, unanswered_lines, weighed_together
from bot.cogs.sessions.picture import MOST_PLAYERS, picture, start_to_end
from bot.cogs.sessions.plot_story import PlotEvent, PlotStories
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt
from bot.runtime.errors import explain
from bot.ui import Answers, Button, Card, CustomId, Style, Tone, esc, note, small, text
from engine.play.sessions.lifecycle import Ended, StillRunning, StillUnanswered
from engine.play.sessions.recap import Recap, Unanswered
from engine.records import events

MOST_ROWS, MOST_ROWS_PREVIOUSLY = 50, 36
_MOMENTS_PREVIOUSLY = 3
_FOOTER = small("The attached file has the rest.")
# Before the first session these only set the game up, so its recap doesn't tell them.
_SettingUp = events.GameCreated | events.CharacterCreated | events.SheetEdited | events.CharacterGiven


def _between_sessions(title: str, story: Sequence[Moment], sure_of: int) -> Section:
    """Few saw these happen, so the card is `sure_of` room for some, and says if it left any out."""
    passages = [moment.on_card for moment in story if not moment.receipt.action.session and moment.on_card.weight]
    return Section([f"### {title}"], fitting.assured(passages, sure_of), total=len(passages))


def _scenes(found: Recap, story: Sequence[Moment]) -> list[Section]:
    passages = {moment.receipt.action.id: moment.on_card for moment in story}
    return [
        Section(
            heading=[f"### {display.titled('Scene', scene)}"],
            passages=[passages[receipt.action.id] for receipt in happened if receipt.action.id in passages],
        )
        for scene, happened in found.scenes
    ]


def _twists(found: Recap) -> Section:
    """The picture shows these too, so they give way to the story."""
    lines = [small(f"{esc(purse.name, 60)} {start_to_end(purse)}") for purse in found.purses]
    return Section(["### Twists"], [Passage(weights.SLIGHT, text.fit(lines, first=MOST_PLAYERS))] if lines else [])


def _is_cut(story: Sequence[Moment], sections: Sequence[Section], chosen: set[Passage]) -> bool:
    """A Plot's steps don't count as left out, since it is told once."""
    happened = [moment for moment in story if moment.receipt.action.session]
    wanted = [moment.on_card for moment in happened if not isinstance(moment.receipt.event, PlotEvent)]
    passages = [passage for section in sections for passage in section.passages]
    wanted += [part for passage in passages for part in (passage, *passage.details) if part.weight]
    return not chosen.issuperset(wanted) or any(section.total > len(section.passages) for section in sections)


def recap(found: Recap, upload_limit: int = markdown.UPLOAD_LIMIT) -> Card:
    """With its picture and file it is slow enough to belong in a thread."""
    session = found.session
    before = [receipt for receipt in found.before if session.number > 1 or not isinstance(receipt.event, _SettingUp)]
    happened = [*before, *during(found)]
    story = weighed_together(moments(found, happened))
    head = [
        f"## 📖 {display.titled('Session', session)}",
        small(f"{'A recap of' if session.ended_at else 'The story so far in'} {esc(found.game)}"),
    ]
    sections = [_between_sessions(markdown.between_title(session.number), story, sure_of=1), *_scenes(found, story)]
    if found.threads:
        sections.append(unfinished.on_card(found.threads, "Unfinished", PlotStories(happened)))
    sections.append(_twists(found))
    frame = [*head, _FOOTER]
    chosen = fitting.choose(sections, MOST_ROWS - fitting.rows(frame), text.ROOM - text.size(frame))
    lines = text.lines(head, fitting.lines_of(sections, chosen), _FOOTER if _is_cut(story, sections, chosen) else "")
    return Card(lines, Tone.STORY, file=markdown.recap_file(found, story, upload_limit), image=picture(found))


def previously(last: Recap, started: AnyReceipt) -> list[Card]:
    """What happened since the last session, its heaviest moments, and what carries over. With none there is no card."""
    happened = [*during(last), *last.after]
    story = weighed_together(moments(last, happened))
    played = [moment.on_card for moment in story if moment.receipt.action.session]
    heaviest = fitting.heaviest(played, _MOMENTS_PREVIOUSLY)
    sections = [
        _between_sessions("Between sessions", story, sure_of=_MOMENTS_PREVIOUSLY),
        Section(
            heading=[f"### {display.titled('Session', last.session)}"],
            passages=[replace(passage, details=()) for passage in played if passage in heaviest],
        ),
    ]
    if last.threads:
        sections.append(unfinished.on_card(last.threads, "Carried over", PlotStories(happened)))
    head = ["## 📖 Previously"]
    chosen = fitting.choose(sections, MOST_ROWS_PREVIOUSLY - fitting.rows(head), text.ROOM - text.size(head))
    lines = fitting.lines_of(sections, chosen)
    return [Card([*head, *lines], Tone.STORY, shows=receipts.subject(started))] if lines else []


def restarted(last: Recap, started: AnyReceipt, upload_limit: int = markdown.UPLOAD_LIMIT) -> Card:
    return replace(recap(last, upload_limit), controls=[[clear_minors(started)]], shows=receipts.subject(started))


def ended(result: Ended, upload_limit: int = markdown.UPLOAD_LIMIT) -> Card:
    return replace(
        recap(result.recap, upload_limit),
        controls=[[clear_minors(result.receipt), *receipts.undo_button(result.receipt)]],
        shows=receipts.subject(result.receipt),
    )


def _would_lapse(waiting: list[Unanswered]) -> list[str]:
    return text.fit(["\n".join(unanswered_lines(group, lapsed=False)) for group in by_origin(waiting).values()], 1_200)


@explain.register
def _still_running(refusal: StillRunning, custom_id: CustomId | None) -> list[Card]:
    button = Button("End it and start the next", CustomId(SessionAction.NEXT, str(refusal.number)), Style.MAIN)
    kept = Answers({"title": refusal.title}, {}) if refusal.title else None
    lapsing = ["What is unanswered lapses:", *_would_lapse(refusal.waiting)] if refusal.waiting else []
    return [replace(note(f"🎬 {refusal}", *lapsing), controls=[[button]], kept=kept)]


@explain.register
def _still_unanswered(refusal: StillUnanswered, custom_id: CustomId | None) -> list[Card]:
    button = Button("End it anyway", CustomId(SessionAction.END, str(refusal.number)), Style.DANGER)
    return [replace(note(f"🎬 {refusal}", *_would_lapse(refusal.waiting)), controls=[[button]])]
