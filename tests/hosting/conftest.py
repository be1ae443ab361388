import asyncio
import os
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

import pytest

from tests.hosting.table import TWISTKEEPER, Launch
from tests.hosting.terminal import Terminal
from tests.loopback import FakeDiscord, spec_from_env


@pytest.fixture
async def discord() -> AsyncIterator[FakeDiscord]:
    async with FakeDiscord(spec=spec_from_env()) as server:
        yield server


@pytest.fixture
def launch(discord: FakeDiscord, tmp_path: Path) -> Launch:
    """Starts the installed `twistkeeper` in an empty folder."""
    return partial(discord.launch, [TWISTKEEPER], cwd=tmp_path)


@pytest.fixture
async def terminal() -> AsyncIterator[Terminal]:
    terminal = Terminal()
    asyncio.get_running_loop().add_reader(terminal.keyboard, terminal.read)
    yield terminal
    asyncio.get_running_loop().remove_reader(terminal.keyboard)
    os.close(terminal.device)
    os.close(terminal.keyboard)
