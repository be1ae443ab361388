"""The log's pages."""

from itertools import groupby

from bot.cards import receipts, text
from bot.cards.model import Button, Card
from bot.cards.presses import Do, Press
from bot.cards.tellings import tell
from bot.cards.tellings.base import Told
from bot.cards.text import esc, small
from engine.play.history import LogPage


def entry(told: Told) -> str:
    telling, action = tell(told.event, told), told.action
    head = f"{telling.icon} ~~{telling.headline}~~ (undone)" if told.undone else receipts.headline(telling)
    whose = action.for_seat_id or action.seat_id
    moves = [
        f"{'' if move.seat_id == whose else esc(told.name(move.seat_id), 32) + ' '}{move.before} → {move.after}/10"
        for move in action.moves[:12]
    ]
    footer = small(receipts.acted_by(told), *moves, "GM only" if action.secret else "")
    return "\n".join(text.lines(head, text.quote(telling.quote), text.fit(text.lines(telling.story), 600), footer))


def _when(told: Told) -> str:
    action = told.action
    when = f"Session {action.session}, scene {action.scene}" if action.session else "Between sessions"
    return f"__{when}__ · {action.at.day} {action.at:%b %Y}"


def log(page: LogPage, *, newer: bool = False) -> Card:
    """Long entries make a shorter page. It keeps those nearest to the page that the reader came from."""
    nearest_first = page.entries[::-1] if newer else page.entries
    entries = text.pages([entry(told) for told in nearest_first], text.ROOM - 500)[0]
    shown, left_out = nearest_first[: len(entries)], len(entries) < len(nearest_first)
    if newer:
        entries, shown = entries[::-1], shown[::-1]

    def turn(label: str, edge: Told) -> Button:
        return Button(
            label, Press(Do.LOG_PAGE, edge.action.id, page.character_id or "", f"{label[0]}{page.session or ''}")
        )

    buttons = [turn("Newer", shown[0])] if shown and (page.newer or (newer and left_out)) else []
    if shown and (page.older or (left_out and not newer)):
        buttons.append(turn("Older", shown[-1]))
    lines = ["### 📜 Log"] if shown else ["### 📜 Log", "Nothing here yet."]
    for when, run in groupby(zip(shown, entries, strict=False), key=lambda pair: _when(pair[0])):
        lines += [when, *(f"{one}\n" for _, one in run)]
    return Card(lines, controls=[buttons], private=True)
