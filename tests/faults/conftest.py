import pytest
import pytest_asyncio

from tests.faults.rig import rigged


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    """One running process on SQLite for a whole file of tests, each of which plays in a game of its own."""
    folder = tmp_path_factory.mktemp("shared")
    async with rigged(f"sqlite:///{folder}/twistkeeper.db", folder) as rig:
        await rig.launch()
        yield rig


@pytest_asyncio.fixture(loop_scope="module")
async def game(shared):
    return await shared.game()


@pytest.fixture
async def rig(sqlite_url, tmp_path):
    """On SQLite, with no process yet."""
    async with rigged(sqlite_url, tmp_path) as rig:
        yield rig
