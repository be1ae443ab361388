"""A session retold: in short on a card, and whole in a Markdown file."""

from dataclasses import replace
from itertools import pairwise

from bot.cogs.conflicts import layout as conflict_layout
from bot.cogs.sessions import SessionAction
from bot.cogs.sessions.events import clear_minors
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.runtime.errors import explain
from bot.ui import Answers, Button, Card, CustomId, Style, Tone, dots, esc, note, small, text
from engine.play.conflicts.view import sides
from engine.play.recap import Recap
from engine.play.sessions import Ended, StillRunning
from engine.play.shared.open_effects import EffectView
from engine.play.status import Threads
from engine.records.base import Who
from engine.records.rows import Origin
from engine.rules import MOST_TWISTS

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 16
Scenes = list[tuple[str, list[EventText]]]


def chart(balances: list[int], width: int = _CHART_WIDTH) -> str:
    """One bar for each change or, if there were more than fit, for evenly spaced moments."""
    if len(balances) > width:
        balances = [balances[step * (len(balances) - 1) // (width - 1)] for step in range(width)]
    stretch = min(3, width // len(balances))
    return "".join(_BARS[round(twists * (len(_BARS) - 1) / MOST_TWISTS)] * stretch for twists in balances)


def _charts(recap: Recap) -> list[str]:
    lines = []
    for name, balances in recap.balances:
        steps = [after - before for before, after in pairwise(balances)]
        totals = f"in {sum(step for step in steps if step > 0)}, out {-sum(step for step in steps if step < 0)}"
        lines.append(
            f"__{esc(name)}__\n`{chart(balances)}` {balances[0]} → **{display.of_ten(balances[-1])}**\n{small(totals)}"
        )
    return lines


def _scenes(recap: Recap) -> Scenes:
    def story(happened: list[AnyReceipt]) -> list[EventText]:
        return [said for receipt in happened if not (said := event_text(receipt.event, receipt)).bookkeeping]

    return [(display.titled("Scene", scene), story(happened)) for scene, happened in recap.scenes]


def _beat(wording: EventText, most: int) -> str:
    beat = f"{wording.icon} {wording.headline}" + (f" — *{esc(wording.quote, most)}*" if wording.quote else "")
    return "\n".join([beat, *map(small, text.lines(wording.story)[:2] if most > 100 else ())])


def _story(scenes: Scenes, room: int) -> list[str]:
    """As fully as fits, and failing that an equal share for each scene, so that the ending isn't lost."""
    for most in (300, 100, 40):
        lines = [
            line
            for title, wordings in scenes
            for line in (f"\n**{title}**", *(_beat(wording, most) for wording in wordings))
        ]
        if text.size(lines) <= room:
            return lines
    share = max(200, room // len(scenes))
    parts = [
        text.fit([f"\n**{title}**", *(_beat(wording, 40) for wording in wordings)], share) for title, wordings in scenes
    ]
    return text.fit([line for part in parts for line in part], room)


def _still_open(recap: Recap, most: int) -> list[str]:
    return threads(recap.threads, most) if recap.threads else []


def _markdown(recap: Recap, scenes: Scenes) -> str:
    blocks = [
        f"# {esc(recap.game)}: {display.titled('Session', recap.session)}",
        f"{recap.session.started_at:%Y-%m-%d}",
    ]
    for title, wordings in scenes:
        blocks.append(f"## {title}")
        blocks += [
            "  \n".join(text.lines(receipts.headline(wording), wording.story, text.quote(wording.quote)))
            for wording in wordings
        ]
    blocks += ["## Twists", *(line.replace("-# ", "").replace("\n", "  \n") for line in _charts(recap))]
    if still_open := _still_open(recap, 1_000):
        blocks += ["## Still open", *(line.strip().replace("\n", "  \n") for line in still_open)]
    return "\n\n".join(blocks) + "\n"


def recap(found: Recap) -> Card:
    scenes, charts = _scenes(found), text.fit(_charts(found), 1_000)
    head = [
        f"### 📖 {display.titled('Session', found.session)}",
        small(esc(found.game), "recap" if found.session.ended_at else "the story so far"),
    ]
    tail = text.lines("\n**Twists**" if charts else "", charts, text.fit(_still_open(found, 80), 900))
    lines = [*head, *_story(scenes, text.ROOM - text.size(head) - text.size(tail)), *tail]
    file = (f"{text.slug(found.game)}-session-{found.session.number}.md", _markdown(found, scenes).encode())
    return Card(lines, Tone.STORY, file=file)


def restarted(last: Recap, started: AnyReceipt) -> list[Card]:
    return [replace(recap(last), controls=[[clear_minors(started)]]), receipts.card(started)]


def ended(result: Ended) -> Card:
    return replace(
        recap(result.recap),
        controls=[[clear_minors(result.receipt), *receipts.undo_button(result.receipt)]],
        shows=receipts.subject(result.receipt),
    )


@explain.register
def _still_running(refusal: StillRunning, custom_id: CustomId | None) -> list[Card]:
    button = Button("End it and start the next", CustomId(SessionAction.NEXT, str(refusal.number)), Style.MAIN)
    kept = Answers({"title": refusal.title}, {}) if refusal.title else None
    return [replace(note(f"🎬 {refusal}"), controls=[[button]], kept=kept)]


def _effect(view: EffectView, most: int, *, whose: bool = False) -> str:
    """One that nobody has described is known by where it came from."""
    source = f"from {esc(view.effect.source, 60)}" if view.effect.source and not view.note.description else ""
    through = (
        f"via {esc(view.effect.through, 60)}" if view.effect.origin is Origin.CONFLICT and view.effect.through else ""
    )
    return dots(display.effect(view.note, most, whose=whose), " ".join(text.lines(source, through)))


def _by_holder(effects: list[EffectView], most: int) -> list[str]:
    """Players first, and each one's heaviest first."""
    held: dict[Who | None, list[str]] = {}
    for view in sorted(effects, key=lambda view: (not view.on_player, str(view.note.on), -view.note.level.price)):
        held.setdefault(view.note.on, []).append(_effect(view, most))
    return [line for who, lines in held.items() for line in (f"__{esc(who or 'The world')}__\n{lines[0]}", *lines[1:])]


def threads(found: Threads, most: int = 200) -> list[str]:
    sections = {
        "Open Effects": _by_holder(found.effects, most),
        "Plots": [f"🧩 {esc(plot.name)}\n{display.progress(plot)}" for plot in found.plots],
        "Open conflicts": [
            f"⚔️ {display.sides(sides(view))}\n{conflict_layout.awaiting(view, 40)}" for view in found.conflicts
        ],
    }
    return [line for title, lines in sections.items() if lines for line in (f"\n**{title}**\n{lines[0]}", *lines[1:])]
