"""The subcommands of `twistkeeper`, a function for each. `--help` shows their docstrings."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bot.hosting import heartbeat, logs, signals
from bot.hosting.errors import SetupError

if TYPE_CHECKING:
    from bot.settings import Settings


def run() -> None:
    signals.exit_at_once()
    heartbeat.clear()
    from bot.hosting import first_run
    from bot.settings import Settings

    if not Settings.load().discord_token and not first_run.ask_for_token():
        demo(port=None, open_browser=True)
        return
    with _configured() as settings:
        from bot.hosting.serve import serve

        signals.run_until_stopped(serve(settings))


def check() -> None:
    """Say whether the token, the application, its commands and the database are in order. Changes nothing."""
    import asyncio

    from bot.hosting.check import run

    with _configured() as settings:
        # The findings say all that discord.py would.
        logging.getLogger("discord").setLevel(logging.ERROR)
        if not asyncio.run(run(settings)):
            raise SystemExit(1)


def demo(port: int | None, open_browser: bool) -> None:
    """Try the bot in a browser, with no token and no Discord."""
    signals.exit_at_once()
    if find_spec("simcord") is None:
        raise SetupError(
            "The demo needs the demo extra: in Twistkeeper's folder, run python3 run.py demo, or pip install '.[demo]'."
        )
    logs.start(logs.Redactor(), logging.WARNING)
    from bot.demo import run_demo

    signals.run_until_stopped(run_demo(port, open_browser))


def backup(target: str | None) -> None:
    """Copy the SQLite database, even while the bot runs."""
    import asyncio

    from engine.store.backup import backup

    with _configured() as settings:
        print(f"Backed up to {asyncio.run(backup(settings.database_url, target))}")


def restore(source: Path) -> None:
    """Replace the SQLite database with a backup. Stop the bot first."""
    import asyncio

    from engine.store.backup import restore

    with _configured() as settings:
        kept = asyncio.run(restore(settings.database_url, source))
    print(f"Restored {source}" + (f"\nThe database that it replaced is kept at {kept}" if kept else ""))


def move(target_url: str) -> None:
    """Copy everything into another, empty database. Stop the bot first."""
    import asyncio

    from engine.store.backup import move

    with _configured(target_url) as settings:
        rows = asyncio.run(move(settings.database_url, target_url))
    print(f"Copied {rows:,} rows. Set DATABASE_URL to the new database to use it; the old one is still there.")


def health() -> None:
    """Exit with 0 if the bot started from this folder is connected to Discord."""
    if not heartbeat.is_fresh():
        raise SetupError("Not connected to Discord.")
    print("Connected to Discord.")


def version() -> None:
    from importlib.metadata import version

    print(f"twistkeeper {version('twistkeeper')}")


@contextmanager
def _configured(*other_urls: str) -> Iterator["Settings"]:
    """Loads the settings and starts the log. From here on, secrets are blanked in the log and in errors."""
    from bot.settings import Settings
    from engine.store.database import DatabaseTrouble

    settings = Settings.load()
    secrets = settings.discord_token.get_secret_value(), os.environ.get("PGPASSWORD", "")
    redact = logs.Redactor(*secrets, urls=[settings.database_url, *other_urls])
    logs.start(redact, logging.INFO)
    try:
        yield settings
    except (SetupError, DatabaseTrouble) as error:
        raise SetupError(redact(str(error))) from None
