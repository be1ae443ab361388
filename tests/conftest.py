import asyncio
import gc
import logging
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from engine.store.database import Database
from tests.support.databases import empty, open_quickly
from tests.support.postgres import Postgres, find_programs
from tests.support.saved import SavedGame
from tests.support.table import Table

pytest_plugins = ["tests.demo.fixtures"]
pytest.register_assert_rewrite("tests.campaign")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
SLOW_FOLDERS = ("campaign", "demo", "releases", "faults", "hosting")


@pytest.fixture(scope="session")
def postgres():
    if find_programs() is None:
        if os.environ.get("CI"):
            pytest.fail("CI needs a PostgreSQL server, and initdb was not found")
        pytest.skip("PostgreSQL is not installed: initdb was not found")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"

    async def migrate():
        await (await Database.open(f"sqlite:///{path}")).close()

    asyncio.run(migrate())
    return path


@pytest.fixture
def sqlite_url(migrated_file, tmp_path):
    return f"sqlite:///{shutil.copy(migrated_file, tmp_path / 'twistkeeper.db')}"


@pytest.fixture(scope="session")
def shared_sqlite_url(migrated_file, tmp_path_factory):
    return f"sqlite:///{shutil.copy(migrated_file, tmp_path_factory.mktemp('shared'))}"


@pytest.fixture(params=["sqlite", "postgres"])
def any_url(request):
    return request.getfixturevalue({"sqlite": "shared_sqlite_url", "postgres": "postgres_url"}[request.param])


@pytest.fixture(scope="session")
async def open_databases():
    """By URL. Connecting and compiling the statements again for each test would take longer than most tests do."""
    found = {}
    yield found
    for database in found.values():
        await database.close()


@pytest.fixture
async def database_url(any_url, open_databases):
    """An empty database, of each kind in turn."""
    if any_url not in open_databases:
        open_databases[any_url] = await open_quickly(any_url)
    database = open_databases[any_url]
    await database.write(empty)
    for leftover in database.path.parent.glob("backups") if database.path else ():
        shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
    return any_url


@pytest.fixture
def no_fault(caplog):
    """Any fault that the bot logs fails the test, since the user would only get an apology."""
    yield
    assert not [
        record.getMessage()
        for record in caplog.get_records("call")
        if record.levelno >= logging.WARNING
        and record.name.startswith(("bot", "discord.ui", "discord.app_commands", "engine"))
    ]


@pytest.fixture
async def server(database_url, open_databases, no_fault):
    """No game yet."""
    async with Table(database_url, open_databases[database_url]) as table:
        yield table


@pytest.fixture(scope="session")
async def saved_game(migrated_file, tmp_path_factory):
    async with Table(f"sqlite:///{shutil.copy(migrated_file, tmp_path_factory.mktemp('saved'))}") as table:
        await table.begin()
        return await SavedGame.of(table)


@pytest.fixture
async def table(database_url, open_databases, saved_game, no_fault):
    """A game in session, as `Table.begin` leaves it."""
    async with Table(database_url, open_databases[database_url], saved_game) as table:
        yield table


def pytest_collection_modifyitems(items):
    # A test of wording or layout learns nothing from a second database.
    items[:] = [item for item in items if not (item.get_closest_marker("one_database") and "postgres" in item.name)]
    for item in items:
        if "postgres" in item.name or {"postgres", "chromium"} & set(item.fixturenames):
            item.add_marker("slow")
    # Slow files go early, so that none is left for the end, and in turn with others, since they mostly wait.
    files = list(dict.fromkeys(item.path for item in items))
    slow = [file for folder in SLOW_FOLDERS for file in files if file.parent.name == folder]
    others = [file for file in files if file not in slow]
    places = {file: place for group in (slow, others) for place, file in enumerate(group)}
    items.sort(key=lambda item: places[item.path])


def pytest_collection_finish():
    """What is loaded by now stays loaded, and the collector would walk it again and again."""
    gc.freeze()
    gc.set_threshold(10_000)
