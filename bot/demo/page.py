"""Serves the demo's page until it is stopped."""

import asyncio
import webbrowser
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from threading import Thread

import simcord

from bot.demo import guide, past
from bot.demo.stage import Stage, open_stage
from bot.hosting.errors import SetupError


async def serve(port: int | None, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        now = datetime.now(UTC)
        stage = await stack.enter_async_context(open_stage(now - past.LENGTH))
        page = stage.page(port)
        try:
            await stack.enter_async_context(page)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise SetupError(str(error)) from None
            raise SetupError(f"Port {port} is taken or not allowed. Leave --port out to get a free one.") from None
        print("Playing the campaign's first two sessions…", flush=True)
        # The guide goes last, because the page opens at the bot's last message.
        await guide.post(stage, await past.play(stage, now))
        print(
            f"Twistkeeper's demo, in a simulated Discord:\n\n    {page.url}\n\n{guide.IN_THE_TERMINAL}\n\n"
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
