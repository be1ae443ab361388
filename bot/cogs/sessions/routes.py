"""Starting, ending and retelling a session, for commands and buttons alike."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from bot.cogs.sessions import cards
from bot.cogs.shared.live import draw
from bot.runtime.routing import Route
from bot.ui import Card, Reply
from engine.play import board, sessions
from engine.play.caller import Caller
from engine.play.runner import Runner, UseCase
from engine.play.sessions import recap

T = TypeVar("T")


def _in_a_thread(use_case: UseCase[T], show: Callable[[T], Reply]) -> Route[Reply]:
    """Drawing a recap on the event loop would keep every other game waiting."""

    async def drawn(runner: Runner, caller: Caller) -> Reply:
        return await asyncio.to_thread(show, await use_case(runner, caller))

    return drawn, lambda reply: reply


def start(title: str | None, ending: int | None = None) -> Route[Reply]:
    """The last session retold, then the board. `ending` is the running session that the GM has agreed to end."""

    async def begin(runner: Runner, caller: Caller) -> list[Card]:
        if ending is None:
            started = await sessions.start(title)(runner, caller)
            before = await recap.previously(started.event.number)(runner, caller)
            retold = await asyncio.to_thread(cards.previously, before, started) if before else []
        else:
            last, started = await sessions.restart(title, ending)(runner, caller)
            retold = [await asyncio.to_thread(cards.restarted, last, started)]
        return [*retold, draw(await board.sessions_own(started.event.number)(runner, caller))]

    return begin, lambda reply: reply


def end(ending: int | None = None) -> Route[Reply]:
    """It asks first if something would lapse, unless the GM has agreed to end session `ending`."""
    return _in_a_thread(sessions.end(ask=ending is None, ending=ending), cards.ended)


def retell(number: int | None) -> Route[Reply]:
    return _in_a_thread(recap.recap(number), cards.recap)
