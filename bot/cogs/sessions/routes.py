"""Starting, ending and retelling a session, for commands and buttons alike."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.cogs.sessions import cards
from bot.cogs.sessions.chronicle import Chronicle
from bot.cogs.sessions.markdown import UPLOAD_LIMIT
from bot.cogs.sessions.preparations import reminder
from bot.cogs.shared.live import draw
from bot.runtime.routing import Route
from bot.ui import Card, Reply
from engine.play import board, sessions
from engine.play.caller import Caller
from engine.play.runner import Runner, UseCase
from engine.play.sessions import chronicle, preparations, recap
from engine.rules.refusals import BadInput

T = TypeVar("T")


def _in_a_thread(use_case: UseCase[T], show: Callable[[T], Reply]) -> Route[Reply]:
    """Drawing a recap on the event loop would keep every other game waiting."""

    async def drawn(runner: Runner, caller: Caller) -> Reply:
        return await asyncio.to_thread(show, await use_case(runner, caller))

    return drawn, lambda reply: reply


def start(title: str | None, ending: int | None = None, upload_limit: int = UPLOAD_LIMIT) -> Route[Reply]:
    """The last session retold, the board and the GM's reminder. `ending` is a session that the GM has agreed to end."""

    async def begin(runner: Runner, caller: Caller) -> list[Card]:
        if ending is None:
            started = await sessions.start(title)(runner, caller)
            before = await recap.previously(started.event.number)(runner, caller)
            retold = await asyncio.to_thread(cards.previously, before, started) if before else []
        else:
            last, started = await sessions.restart(title, ending)(runner, caller)
            retold = [await asyncio.to_thread(cards.restarted, last, started, upload_limit)]
        number = started.event.number
        prepared = reminder(await preparations.for_session(number)(runner, caller))
        return [*retold, draw(await board.sessions_own(number)(runner, caller)), *prepared]

    return begin, lambda reply: reply


def end(ending: int | None = None, upload_limit: int = UPLOAD_LIMIT) -> Route[Reply]:
    """It asks first if something would lapse, unless the GM has agreed to end session `ending`."""
    return _in_a_thread(
        sessions.end(ask=ending is None, ending=ending), partial(cards.ended, upload_limit=upload_limit)
    )


def retell(number: int | None, upload_limit: int) -> Route[Reply]:
    return _in_a_thread(recap.recap(number), partial(cards.recap, upload_limit=upload_limit))


def retell_campaign(upload_limit: int, number: int | None = None) -> Route[Reply]:
    """The chronicle. `number` is a session that was asked for as well, which is refused."""

    async def write(runner: Runner, caller: Caller) -> Card:
        if number is not None:
            raise BadInput("The chronicle tells every session. Give `number` or `campaign`, but not both.")
        outline = await chronicle.outline()(runner, caller)
        # It takes its turn with exports, so that many at once can't crowd out play.
        async with runner.bulk:
            book = Chronicle(outline)
            async for session in chronicle.sessions(runner, caller, outline.sessions):
                await asyncio.to_thread(book.add, session)
            present = await chronicle.present(outline.sessions)(runner, caller)
            return await asyncio.to_thread(book.finish, present, upload_limit)

    return write, lambda card: card
