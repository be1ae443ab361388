import shutil
from datetime import UTC, datetime

import pytest
from sqlalchemy import insert, select

from engine.records.rows import LeftBehind
from engine.store import drafts, tables
from tests.projects.moves import propose
from tests.support.sheets import CAST
from tests.support.table import Table


@pytest.fixture(params=["sqlite", "postgres"])
def blank_url(request, tmp_path):
    """A database of its own, with no tables, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/blank.db"
    return request.getfixturevalue("postgres").new_database()


def _fill_the_rest(connection):
    """Rows that play leaves only for a while."""
    game_id, seat_id = connection.execute(select(tables.seat.c.game_id, tables.seat.c.id)).first()
    drafts.put(connection, 1, "form", "Ünï", datetime.now(UTC))
    card = {"message_id": 2**60, "channel_id": 1, "kind": "receipt", "ref": "", "watch": "", "turn": 1, "missed": False}
    connection.execute(insert(tables.card).values(game_id=game_id, **card))
    connection.execute(insert(tables.presence).values(game_id=game_id, session=1, seat_id=seat_id, scene=1))
    left = {"character_id": connection.scalar(select(tables.character.c.id)), "session": 1, "scene": 1}
    connection.execute(insert(tables.TABLES[LeftBehind]).values(game_id=game_id, **left))
    connection.execute(insert(tables.thread_member).values(game_id=game_id, thread_id=2**60, seat_id=seat_id))
    connection.execute(insert(tables.warning).values(game_id=game_id, key="pin"))
    connection.execute(insert(tables.warned_thread).values(game_id=game_id, id=2**60))
    connection.execute(insert(tables.erasure).values(game_id=game_id, seat_id="0" * 12))


async def _play(table):
    gm, alice = table.gm, table.alice
    await table.begin()
    await gm.imports(CAST, "npc")
    await gm.click(await alice.does("theme", theme="Comprehension", description="Ünï 🎲"), "Overrule")
    await alice.does("theme", theme="Comprehension", description="A puzzle")
    await alice.does("plot-immunity", hazard="Vacuum", through="Nanotech")
    await alice.does("reserve", reason="A push")
    await gm.does("plot start", name="The dam", price=9)
    await alice.does("plot add", plot="The dam", theme="Intrigue", core_value="Freedom")
    await gm.does("gm bad-luck", character="Bo", level="minor", description="Rain")
    await gm.does("gm cutscene", character="Bo", hazard="Fire")
    await alice.does("conflict", against="Bo")
    await gm.click(await gm.does("conflict", against="Guard 3 2 4", preview=True), "Keep for later")
    await propose(alice)
    await table.flush()
    await table.database.write(_fill_the_rest)


@pytest.fixture
def play():
    """Plays a game that leaves a row in every table, and Ada with 3 Twists."""
    return _play


@pytest.fixture(scope="session")
async def played_file(migrated_file, tmp_path_factory):
    """A SQLite file in which that game was played, for tests to copy."""
    path = shutil.copy(migrated_file, tmp_path_factory.mktemp("played"))
    async with Table(f"sqlite:///{path}") as table:
        await _play(table)
    return path
