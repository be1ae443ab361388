import pytest

from tests.faults.rig import rigged
from tests.loopback import PIN_MESSAGES


@pytest.fixture(scope="module")
async def shared(tmp_path_factory):
    """One running process on SQLite for a whole file of tests, each of which plays in a game of its own."""
    folder = tmp_path_factory.mktemp("shared")
    async with rigged(f"sqlite:///{folder}/twistkeeper.db", folder) as rig:
        await rig.launch()
        yield rig


@pytest.fixture(scope="module")
async def quick(tmp_path_factory):
    """As `shared`, but the bot may pin, and hardly pauses between two redraws."""
    folder = tmp_path_factory.mktemp("quick")
    async with rigged(f"sqlite:///{folder}/twistkeeper.db", folder) as rig:
        rig.discord.give_role(rig.discord.bot_user, rig.discord.add_role("Twistkeeper", PIN_MESSAGES))
        await rig.launch(quick=True)
        yield rig
        assert " ERROR " not in rig.log, rig.log


@pytest.fixture
async def game(shared):
    return await shared.game()


@pytest.fixture
async def rig(sqlite_url, tmp_path):
    """On SQLite, with no process yet."""
    async with rigged(sqlite_url, tmp_path) as rig:
        yield rig
