import pytest

from tests.faults.rig import rigged


@pytest.fixture(scope="module")
async def shared(tmp_path_factory):
    """One running process on SQLite for a whole file of tests, each of which plays in a game of its own."""
    folder = tmp_path_factory.mktemp("shared")
    async with rigged(f"sqlite:///{folder}/twistkeeper.db", folder) as rig:
        await rig.launch()
        yield rig


@pytest.fixture
async def game(shared):
    return await shared.game()


@pytest.fixture
async def rig(sqlite_url, tmp_path):
    """On SQLite, with no process yet."""
    async with rigged(sqlite_url, tmp_path) as rig:
        yield rig
