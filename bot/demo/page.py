"""Serves the demo's page until it is stopped."""

import asyncio
import webbrowser
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from threading import Thread

import simcord

from bot.demo.stage import Stage, open_stage
from bot.hosting.errors import SetupError
from bot.ui import Card

HINT = """\
Gina is the GM, and Priya, Tom and Mei play. Switch with "Viewing as", and type / for commands.
- As Priya, press Theme on the board, or Me.
- As Priya, `/conflict` against `Guard 3 2 3`. As Gina, Resolve it.
- As Sam, press Me to pick or build a character.
- To split the party, choose the thread under "In"."""
THREAD_HINT = """\
### Splitting the party
As Gina, run `/scene` here with `who` set to Juniper. She gets a scene of her own, and the others keep theirs."""


async def serve(port: int | None, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        stage = await stack.enter_async_context(open_stage(datetime.now(UTC)))
        await stage.create_game()
        for channel, hint in ((stage.thread, THREAD_HINT), (stage.channel, f"### Welcome to the demo\n{HINT}")):
            await stage.bot.get_partial_messageable(channel.id).send(**stage.bot.render(Card(hint.splitlines())))
        # Last, because the page opens at the bot's last message.
        await stage.start_session()
        page = stage.page(port)
        try:
            await stack.enter_async_context(page)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise SetupError(str(error)) from None
            raise SetupError(f"Port {port} is taken or not allowed. Leave --port out to get a free one.") from None
        print(
            f"Twistkeeper's demo, in a simulated Discord:\n\n    {page.url}\n\n{HINT.replace('`', '')}\n\n"
            "Ctrl+C stops it. Nothing is kept.",
            flush=True,
        )
        if open_browser:
            # With some browsers this returns only when they close, and must not hold up the demo or its exit.
            Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await _keep_time(stage, page)


async def _keep_time(stage: Stage, page: simcord.Preview) -> None:
    """Moves the simulated clock on until the page's menu ends the demo. Nudge's pause and the log's times need that."""
    while True:
        with suppress(TimeoutError):
            return await asyncio.wait_for(page.wait_closed(), 1)
        stage.set_clock(datetime.now(UTC))
