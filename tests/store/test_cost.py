"""What a command costs, counted rather than timed: statements, and rows read."""

import asyncio
import re
import shutil
from contextlib import asynccontextmanager
from functools import partial
from itertools import chain
from unittest.mock import patch

import pytest
from sqlalchemy import text

from engine.play import autocomplete, history
from engine.play.board import whole_table
from engine.play.conflicts import opening, resolving, steps
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.play.history import undo
from engine.play.runner import Runner
from engine.play.sessions import recap
from engine.play.shared import suggestions
from engine.play.twists import complications, gifts, themes
from engine.rules import Level
from engine.store import terms
from engine.store.backup import move
from engine.store.database import Database
from scripts.benchmark.campaign import GM, HEROES, NPCS, PLAYERS, Campaign
from scripts.benchmark.databases import MAIN, Size, prepared
from tests.store.listening import listening

SMALL, BIG = Size("small", sessions=2, npcs=40, games=3), Size("big", sessions=12, npcs=400, games=100)
MOST_STATEMENTS = {
    "/take-complication": 7,
    "/theme": 7,
    "/gm twists": 6,
    "/undo": 10,
    "/conflict": 12,
    "Escalate": 10,
    "Cancel": 11,
    "/status": 9,
    "/log": 3,
    "/log search": 6,
    "/log character": 6,
    "/log of a session": 5,
    "/session recap": 14,
    "autocomplete": 3,
}
# The big game has more than this of actions, Effects and NPCs, and the database of every kind of row in play.
MOST_ROWS = 250


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaigns")
    return {size: asyncio.run(prepared(size, folder)) for size in (SMALL, BIG)}


@pytest.fixture
def copy_of(files, tmp_path):
    return lambda size: f"sqlite:///{shutil.copy(files[size], tmp_path)}"


@asynccontextmanager
async def opened(url):
    database = await Database.open(url)
    try:
        yield database
    finally:
        await database.close()


async def play(database, notes):
    """Run each command once, and return what was added to `notes` during each."""
    campaign, player, found = Campaign(Runner(database), MAIN), PLAYERS[0], {}

    async def do(name, person, use_case):
        notes.clear()
        result = await campaign.do(person, use_case)
        found[name] = list(notes)
        return result

    await do("/take-complication", player, complications.take(Level.MODERATE, "Trouble"))
    await do("/theme", player, themes.use_theme("Intrigue", "Luck", Level.MINOR))
    await do("/gm twists", GM, gifts.give_twists(HEROES[0], 1, None))
    await do("/undo", GM, undo.undo())
    options = Options(NPCS[0], Picks("Curiosity", "Researcher", "Cognitech"), SideOptions(), SideOptions())
    card = await do("/conflict", player, opening.conflict(options))
    await do("Escalate", player, steps.escalate(card.updated.view.id, ""))
    await do("Cancel", GM, resolving.cancel(card.updated.view.id))
    await do("/status", player, whole_table.status())
    await do("/log", player, history.page(None, None))
    await do("/log search", player, history.page(None, None, search="luck intrigue"))
    await do("/log character", player, history.page(HEROES[0], None))
    await do("/log of a session", player, history.page(HEROES[0], 1))
    await do("/session recap", player, recap.recap(2))
    await do("autocomplete", GM, autocomplete.suggestions(suggestions.anyone, "", None))
    return found


async def statements(database):
    """But for the filing of the log's index, which falls to every sixteenth action, whichever that is."""
    notes = []
    with (
        patch.object(terms, "_FILE_EVERY", 10**9),
        listening("before_cursor_execute", lambda _, __, sql, parameters, *rest: notes.append((sql, parameters))),
    ):
        return await play(database, notes)


def counts(found):
    return {name: len(notes) for name, notes in found.items()}


def over_the_ceiling(found):
    return {name: count for name, count in counts(found).items() if not 0 < count <= MOST_STATEMENTS[name]}


async def explained(database, prefix, sql, parameters):
    return await database.read(lambda connection: connection.exec_driver_sql(f"{prefix} {sql}", parameters).all())


async def test_a_command_takes_a_few_statements_whatever_the_games_size_and_none_scans_a_table(copy_of):
    by_size = []
    for size in (SMALL, BIG):
        async with opened(copy_of(size)) as database:
            found = await statements(database)
            assert not over_the_ceiling(found)
            for sql, parameters in chain(*found.values()):
                plan = await explained(database, "EXPLAIN QUERY PLAN", sql, parameters)
                assert not [step.detail for step in plan if re.match("SCAN (?!anon_|CONSTANT ROW)", step.detail)], sql
        by_size.append(counts(found))
    assert by_size[0] == by_size[1]


async def sqlite_steps(url):
    """Instructions of SQLite's virtual machine. A plan can't show that an index is read from end to end; these do."""
    notes = []

    def count_steps(raw):
        return raw.set_progress_handler(lambda: notes.append(1), 1)

    async with opened(url) as database:
        await database.read(lambda connection: count_steps(connection.connection))
        await database.write(lambda connection: count_steps(connection.connection))
        for run in (database.read, database.write):
            # The first statement on a connection reads the schema.
            await run(lambda connection: connection.execute(text("SELECT 1 FROM game LIMIT 1")).all())
        return counts(await play(database, notes))


async def test_sqlite_works_no_harder_for_more_history_cast_and_games(copy_of):
    small, big = await sqlite_steps(copy_of(SMALL)), await sqlite_steps(copy_of(BIG))
    assert min(small.values()) > 100
    assert not {name: (small[name], big[name]) for name in small if big[name] > 1.1 * small[name]}


async def test_sqlites_work_grows_no_faster_than_the_party(copy_of):
    async def steps_with(more_players):
        url = copy_of(SMALL)
        async with opened(url) as database:
            await Campaign(Runner(database), MAIN).welcome(range(more_players))
        return (await sqlite_steps(url))["/log"]

    few, some, many = [await steps_with(more_players) for more_players in (0, 10, 20)]
    assert 0 < many - some <= 1.1 * (some - few)


async def postgres_rows(database):
    """Rows that PostgreSQL read, by its own count. It keeps that by transaction, so reads are run as writes."""
    notes, write = [], database.write
    read_so_far = text("SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables")

    def counting(work, connection):
        before, result = connection.scalar(read_so_far), work(connection)
        notes.append(int(connection.scalar(read_so_far) - before))
        return result

    database.read = database.write = lambda work: write(partial(counting, work))
    return {name: sum(rows) for name, rows in (await play(database, notes)).items()}


async def test_postgres_takes_as_few_statements_and_reads_few_rows(copy_of, postgres):
    url = postgres.new_database()
    await move(copy_of(BIG), url)
    for statistics in ("SELECT 'none yet'", "ANALYZE"):
        async with opened(url) as database:
            await database.write(lambda connection, sql=statistics: connection.exec_driver_sql(sql))
            rows = await postgres_rows(database)
            assert not {name: count for name, count in rows.items() if not 0 < count < MOST_ROWS}, statistics
    async with opened(url) as database:
        assert not over_the_ceiling(await statements(database))


@pytest.mark.parametrize("rows", [1, 300, 2_500])
@pytest.mark.parametrize("options", [{}, {"yield_per": 300}], ids=["whole", "streamed"])
async def test_a_long_result_arrives_whole(sqlite_url, rows, options):
    query = text("WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < :rows) SELECT n FROM up")
    async with opened(sqlite_url) as database:
        found = await database.read(
            lambda connection: list(connection.scalars(query, {"rows": rows}, execution_options=options))
        )
    assert found == list(range(1, rows + 1))
