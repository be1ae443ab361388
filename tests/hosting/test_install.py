"""The package works away from the checkout, migrations included."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pytest

from tests.hosting.table import command, play_kill_and_resume
from tests.hosting.terminal import Terminal
from tests.loopback import FakeDiscord

ROOT = Path(__file__).parents[2]
FIRST_START = "import bot.hosting.serve, alembic.command"
pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="needs uv, which python3 run.py test provides")


def uv(*arguments: str | Path) -> None:
    environ = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(["uv", "--quiet", *arguments], cwd=ROOT, env=environ, check=True)


def built_wheel(folder: Path) -> str:
    uv("build", "--wheel", "--out-dir", folder)
    return str(next(folder.glob("*.whl")))


def git_url(_: Path) -> str:
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
async def test_an_installed_copy_plays_a_session(
    discord: FakeDiscord, terminal: Terminal, tmp_path: Path, source: Callable[[Path], str]
) -> None:
    package, venv, locked = source(tmp_path), tmp_path / "venv", tmp_path / "locked.txt"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "--output-file", locked)
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--no-compile-bytecode", "--python", venv, "--constraints", locked, package)
    # The first import compiles every module, which on a busy machine outlasts the time that a start is given.
    uv("run", "--no-project", "--directory", tmp_path, venv / "bin/python", "-c", FIRST_START)
    assert list(venv.glob("lib/*/site-packages/migrations")) == []

    launch = partial(discord.launch, [str(venv / "bin/twistkeeper")], cwd=tmp_path)
    await play_kill_and_resume(discord, launch)

    # Pressing Enter at the first run's prompt asks for the demo, whose extra was not installed.
    first = await launch(env={"DISCORD_TOKEN": ""}, terminal=terminal.device, wait=False)
    await terminal.shows("Token: ")
    terminal.enter("")
    await terminal.shows("The demo needs the demo extra")
    assert await first.exited() == 1


def test_the_version_is_the_projects(tmp_path: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert command(tmp_path, "--version") == (0, f"twistkeeper {project['version']}\n")
