"""The real bot in a simulated Discord, for trying it with no token."""

import logging


async def run_demo(port: int | None, open_browser: bool) -> None:
    # Importing simcord builds a client of its own, whose lack of intents discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from bot.demo.page import serve

    await serve(port, open_browser)
