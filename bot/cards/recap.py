"""A session retold: in short on a card, and whole in a Markdown file."""

from dataclasses import replace
from itertools import pairwise

from bot.cards import receipts, status, text
from bot.cards.model import Card, Tone
from bot.cards.tellings import Telling, tell
from bot.cards.tellings.base import Told
from bot.cards.tellings.game import clear_minors
from bot.cards.text import esc, small
from engine.play.recap import Recap
from engine.play.sessions import Ended
from engine.rules import MOST_TWISTS

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 16
Scenes = list[tuple[str, list[Telling]]]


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
        lines.append(f"__{esc(name)}__\n`{chart(balances)}` {balances[0]} → **{balances[-1]}/10**\n{small(totals)}")
    return lines


def _scenes(recap: Recap) -> Scenes:
    return [
        (
            f"Scene {scene.number}{f': {esc(scene.title)}' if scene.title else ''}",
            [telling for told in happened if not (telling := tell(told.event, told)).bookkeeping],
        )
        for scene, happened in recap.scenes
    ]


def _title(recap: Recap) -> str:
    return f"Session {recap.session.number}{f': {esc(recap.session.title)}' if recap.session.title else ''}"


def _beat(telling: Telling, most: int) -> str:
    beat = f"{telling.icon} {telling.headline}" + (f" — *{esc(telling.quote, most)}*" if telling.quote else "")
    return "\n".join([beat, *map(small, text.lines(telling.story)[:2] if most > 100 else ())])


def _story(scenes: Scenes, room: int) -> list[str]:
    """As fully as fits, and failing that an equal share for each scene, so that the ending isn't lost."""
    for most in (300, 100, 40):
        lines = [
            line for title, tellings in scenes for line in (f"\n**{title}**", *(_beat(one, most) for one in tellings))
        ]
        if text.size(lines) <= room:
            return lines
    share = max(200, room // len(scenes))
    parts = [text.fit([f"\n**{title}**", *(_beat(one, 40) for one in tellings)], share) for title, tellings in scenes]
    return text.fit([line for part in parts for line in part], room)


def _still_open(recap: Recap, most: int) -> list[str]:
    return status.threads(recap.threads, most) if recap.threads else []


def _markdown(recap: Recap, scenes: Scenes) -> str:
    blocks = [f"# {esc(recap.game)}: {_title(recap)}", f"{recap.session.started_at:%Y-%m-%d}"]
    for title, tellings in scenes:
        blocks.append(f"## {title}")
        blocks += [
            "  \n".join(text.lines(receipts.headline(one), one.story, text.quote(one.quote))) for one in tellings
        ]
    blocks += ["## Twists", *(line.replace("-# ", "").replace("\n", "  \n") for line in _charts(recap))]
    if still_open := _still_open(recap, 1_000):
        blocks += ["## Still open", *(line.strip().replace("\n", "  \n") for line in still_open)]
    return "\n\n".join(blocks) + "\n"


def recap(found: Recap) -> Card:
    scenes, charts = _scenes(found), text.fit(_charts(found), 1_000)
    head = [
        f"### 📖 {_title(found)}",
        small(esc(found.game), "recap" if found.session.ended_at else "the story so far"),
    ]
    tail = text.lines("\n**Twists**" if charts else "", charts, text.fit(_still_open(found, 80), 900))
    lines = [*head, *_story(scenes, text.ROOM - text.size(head) - text.size(tail)), *tail]
    file = (f"{text.slug(found.game)}-session-{found.session.number}.md", _markdown(found, scenes).encode())
    return Card(lines, Tone.STORY, file=file)


def restarted(last: Recap, started: Told) -> list[Card]:
    return [replace(recap(last), controls=[[clear_minors(started)]]), receipts.receipt(started)]


def ended(result: Ended) -> Card:
    return replace(
        recap(result.recap), controls=[[clear_minors(result.receipt), *receipts.undo_button(result.receipt)]]
    )
