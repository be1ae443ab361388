"""Starting and ending a session, which commands and buttons both do."""

from typing import Any

from bot.cogs.sessions import cards
from bot.cogs.shared.live import draw
from bot.runtime.routing import Route
from bot.ui import Card
from engine.play import board, sessions
from engine.play.caller import Caller
from engine.play.runner import Runner


def start(title: str | None, ending: int | None = None) -> Route[Any]:
    async def begin(runner: Runner, caller: Caller) -> list[Card]:
        if ending is None:
            recaps, started = [], await sessions.start(title)(runner, caller)
        else:
            last, started = await sessions.restart(title, ending)(runner, caller)
            recaps = cards.restarted(last, started)[:1]
        return [*recaps, draw(await board.sessions_own(started.event.number)(runner, caller))]

    return begin, list


def end() -> Route[Any]:
    return sessions.end(), cards.ended
