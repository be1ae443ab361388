"""One short session, played on a real process, and a way to run the program's other commands."""

import re
import signal
import subprocess
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from tests.loopback import BotProcess, FakeDiscord, Result

Launch = Callable[..., Awaitable[BotProcess]]
TWISTKEEPER = str(Path(sys.executable).with_name("twistkeeper"))

ADA = b"""\
Name: Ada Voss
Capabilities: Biotech 2, Cognitech 4, Metatech 3, Nanotech 3, Stringtech 1
Core Values: Self-Preservation 4, Curiosity 5, Freedom 3, Order 2
Professions: Locality 2, Researcher 3, Engineer 2, Diplomat 1
Themes: Comprehension (Logical), Intrigue (Digital), Wonder (Scenic Vistas)
"""


def balance(result: Result) -> int:
    found = re.findall(r"(\d+)/10", result.text)
    assert found, result.text
    return int(found[-1])


async def start_session(discord: FakeDiscord) -> None:
    await discord.slash("game create", {"name": "Tides"}, user=discord.admin)
    await discord.slash("character import", {"file": ("ada.txt", ADA)})
    await discord.slash("session start", user=discord.admin)
    assert balance(await discord.slash("twists")) == 8


async def use_theme(discord: FakeDiscord) -> Result:
    return await discord.slash("theme", {"theme": "Comprehension", "description": "The lock is a puzzle"})


async def play_session(discord: FakeDiscord) -> None:
    """Leaves Ada with 4 Twists and her free Effect used."""
    await start_session(discord)
    assert balance(await use_theme(discord)) == 8
    assert balance(await discord.slash("plot-immunity", {"hazard": "Vacuum", "through": "Nanotech"})) == 3
    trouble = {"level": "trivial", "description": "Locked in", "core-value": "Freedom"}
    assert balance(await discord.slash("take-complication", trouble)) == 4
    scores = {"against": "Guard 3 2 4", "core-value": "4", "profession": "2", "capability": "5"}
    conflict = await discord.slash("conflict", scores)
    assert "decisive victory" in conflict.text.lower(), conflict.text


async def play_kill_and_resume(discord: FakeDiscord, launch: Launch) -> None:
    bot = await launch()
    await play_session(discord)
    assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL

    again = await launch()
    assert balance(await discord.slash("twists")) == 4
    assert balance(await use_theme(discord)) == 3, "the free Effect came back"
    assert await again.stop() == 0
    assert discord.problems == []
    assert not re.search("WARNING|ERROR|Traceback", bot.log + again.log), bot.log + again.log


def command(folder: Path, name: str, *arguments: str) -> tuple[int, str]:
    """Run one of the commands that never connect to Discord, for its exit code and output."""
    done = subprocess.run(
        [TWISTKEEPER, name, *arguments], cwd=folder, env={"TMPDIR": str(folder)}, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr
