"""A session retold on a card, and the questions before one ends."""

from dataclasses import replace

from bot.cogs.effects.events import clear_minors
from bot.cogs.sessions import SessionAction, markdown, unfinished
from bot.cogs.sessions.moments import Moment, by_origin, by_weight, moments, unanswered_line
from bot.cogs.sessions.picture import MOST_PLAYERS, picture, start_to_end
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt
from bot.runtime.errors import explain
from bot.ui import Answers, Button, Card, CustomId, Style, Tone, esc, note, small, text
from engine.play.sessions.lifecycle import Ended, StillRunning, StillUnanswered
from engine.play.sessions.recap import Recap, Unanswered

MOST_LINES = 25
_PREVIOUSLY = 3
_FOOTER = 80


def _by_scene(chosen: list[Moment]) -> list[str]:
    lines, scene = [], None
    for moment in sorted(chosen, key=lambda moment: (moment.scene.number, moment.receipt.action.number)):
        if moment.scene != scene:
            scene = moment.scene
            lines.append(f"\n**{display.titled('Scene', scene)}**")
        lines.append(moment.line)
    return lines


def _what_mattered(story: list[Moment], most_lines: int, room: int) -> list[Moment]:
    """The heaviest that fit. A scene's title takes a line too."""
    chosen: list[Moment] = []
    for moment in by_weight(story)[: 2 * most_lines]:
        lines = _by_scene([*chosen, moment])
        if len(lines) <= most_lines and text.size(lines) <= room:
            chosen.append(moment)
    return chosen


def recap(found: Recap) -> Card:
    """Slow enough, with its picture and file, to belong in a thread."""
    story, threads = moments(found), found.threads
    head = [
        f"### 📖 {display.titled('Session', found.session)}",
        small(esc(found.game), "recap" if found.session.ended_at else "the story so far"),
    ]
    still_open = unfinished.in_short(threads, "Unfinished") if threads else []
    twists = [f"{esc(purse.name, 40)} {start_to_end(purse)}" for purse in found.purses[:MOST_PLAYERS]]
    tail = text.lines(still_open, small(*twists))
    chosen = _what_mattered(
        story, MOST_LINES - len(head) - len(tail) - 1, text.ROOM - text.size(head) - text.size(tail) - _FOOTER
    )
    footer = ""
    if left_out := len(story) - len(chosen):
        footer = f"The attached file has {text.count(left_out, 'more moment')}."
    elif (threads and unfinished.is_shortened(threads)) or len(found.purses) > MOST_PLAYERS:
        footer = "The attached file has more."
    lines = text.lines(head, _by_scene(chosen), tail, small(footer))
    return Card(lines, Tone.STORY, file=markdown.file(found, story), image=picture(found))


def previously(last: Recap, started: AnyReceipt) -> list[Card]:
    """No card if there is nothing to tell."""
    heaviest = sorted(by_weight(moments(last))[:_PREVIOUSLY], key=lambda moment: moment.receipt.action.number)
    carried = unfinished.in_short(last.threads, "Carried over") if last.threads else []
    lines = text.lines((moment.line for moment in heaviest), carried)
    return [Card(["### 📖 Previously", *lines], Tone.STORY, shows=receipts.subject(started))] if lines else []


def restarted(last: Recap, started: AnyReceipt) -> Card:
    return replace(recap(last), controls=[[clear_minors(started)]], shows=receipts.subject(started))


def ended(result: Ended) -> Card:
    return replace(
        recap(result.recap),
        controls=[[clear_minors(result.receipt), *receipts.undo_button(result.receipt)]],
        shows=receipts.subject(result.receipt),
    )


def _would_lapse(waiting: list[Unanswered]) -> list[str]:
    return text.fit([unanswered_line(group, lapsed=False) for group in by_origin(waiting).values()], 1_200)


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
