import asyncio
import re
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.exc import IntegrityError

from engine.records.base import field_names
from engine.store import migrate
from engine.store.backup import move
from engine.store.database import Database, DatabaseTrouble
from engine.store.tables import TABLES, metadata
from tests.faults.audit import query
from tests.support.table import Table

EVERYTHING = [f'SELECT * FROM "{table.name}" ORDER BY 1, 2' for table in metadata.sorted_tables]
# Rebuilds the parent of every table, and one that has a CHECK.
REBUILD = """
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    for name in ("game", "purse"):
        with op.batch_alter_table(name, recreate=recreate) as batch:
            batch.add_column(sa.Column("extra", sa.Integer))
"""


def shape(connection):
    """The schema as the database reports it. Alembic's own comparison overlooks CHECKs and partial indexes."""
    found, shapes = inspect(connection), {}

    def plain(items):
        for item in items:
            options = {key: str(value) for key, value in item.pop("dialect_options", {}).items()}
            yield repr(sorted((item | options).items()))

    for name in set(found.get_table_names()) - {"alembic_version"}:
        # A row gives every field a value, so there a default serves only the migration that added the column.
        given = next((field_names(kind) for kind, table in TABLES.items() if table.name == name), ())
        columns = [
            column | {"default": None} if column["name"] in given else column for column in found.get_columns(name)
        ]
        asks = (found.get_indexes, found.get_check_constraints, found.get_unique_constraints)
        parts = [*columns, found.get_pk_constraint(name), *found.get_foreign_keys(name)]
        shapes[name] = sorted(plain(parts + [item for ask in asks for item in ask(name)]))
    return shapes


async def reopen(url):
    await (await Database.open(url)).close()


@pytest.fixture
def add_revision(tmp_path, monkeypatch):
    """Makes this a later Twistkeeper, whose one new migration has the given body."""

    def add(body):
        configure = migrate.alembic_config
        folder = shutil.copytree(configure().get_main_option("script_location"), tmp_path / "migrations")
        (folder / "versions/next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = 'next', {migrate.REVISIONS[-1]!r}\ndef upgrade():{body}"
        )

        def config(connection=None):
            found = configure(connection)
            found.set_main_option("script_location", str(folder))
            return found

        monkeypatch.setattr(migrate, "alembic_config", config)
        monkeypatch.setattr(migrate, "REVISIONS", (*migrate.REVISIONS, "next"))

    return add


@pytest.fixture
async def played(blank_url, played_file):
    await move(f"sqlite:///{played_file}", blank_url)
    return blank_url


def test_the_listed_revisions_are_alembics():
    walked = ScriptDirectory.from_config(migrate.alembic_config()).walk_revisions()
    assert tuple(reversed([script.revision for script in walked])) == migrate.REVISIONS


async def test_the_migrations_make_exactly_the_tables(blank_url):
    database = await Database.open(blank_url)
    differences = await database.read(
        lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
    )
    migrated = await database.read(shape)
    await database.write(metadata.drop_all)
    await database.write(metadata.create_all)
    declared = await database.read(shape)
    await database.close()

    assert (differences, migrated.keys()) == ([], declared.keys())
    for table, made in migrated.items():
        assert made == declared[table], (
            f"the migrations make {table} as {made}, and it is declared as {declared[table]}"
        )
    assert "purse_holds_0_to_10" in str(migrated["purse"])
    assert "ended_at IS NULL" in str(migrated["session"])


async def test_a_newer_database_is_refused_untouched(played, add_revision, tmp_path):
    with pytest.MonkeyPatch.context() as this_version:
        revisions = migrate.REVISIONS
        add_revision(REBUILD)
        await reopen(played)
        this_version.setattr(migrate, "REVISIONS", revisions)
        before = await query(played, *EVERYTHING), {file: file.read_bytes() for file in tmp_path.rglob("*.db")}

        with pytest.raises(DatabaseTrouble, match="newer Twistkeeper"):
            await Database.open(played)
    assert (await query(played, *EVERYTHING), {file: file.read_bytes() for file in tmp_path.rglob("*.db")}) == before


async def test_a_migration_that_rebuilds_tables_keeps_their_children_and_checks(played, add_revision):
    before = await query(played, *EVERYTHING)
    add_revision(REBUILD)
    await reopen(played)
    after = await query(played, *EVERYTHING)

    with pytest.raises(IntegrityError, match="purse_holds_0_to_10"):
        await query(played, "UPDATE purse SET twists = 11, extra = 1")
    for declared, old, new in zip(metadata.sorted_tables, before, after, strict=True):
        assert {tuple(row[: len(declared.c)]) for row in new} == set(map(tuple, old))
        assert old or declared.name == "installation", f"have tests/store/conftest.py leave a row in {declared.name}"


async def test_sqlite_is_backed_up_once_before_a_migration(sqlite_url, play, add_revision, tmp_path, caplog):
    async with Table(sqlite_url) as table:
        await play(table)
    assert not (tmp_path / "backups").exists()
    old = migrate.REVISIONS[-1]
    before = await query(sqlite_url, *EVERYTHING)
    add_revision(REBUILD)
    caplog.set_level("INFO")
    await reopen(sqlite_url)
    await reopen(sqlite_url)

    [copy] = (tmp_path / "backups").iterdir()
    assert re.fullmatch(r"twistkeeper-.*-before-next\.db", copy.name)
    assert str(copy) in caplog.text
    assert await query(f"sqlite:///{copy}", "SELECT * FROM alembic_version", *EVERYTHING) == [[(old,)], *before]


async def test_a_migration_that_fails_halfway_changes_nothing(played, add_revision, tmp_path):
    before = await query(played, "SELECT * FROM alembic_version", *EVERYTHING)
    add_revision(REBUILD + "    op.execute('SELECT * FROM nowhere')")
    with pytest.raises(DatabaseTrouble, match="nowhere"):
        await Database.open(played)
    assert await query(played, "SELECT * FROM alembic_version", *EVERYTHING) == before
    assert list(tmp_path.glob("backups/*")) == []


async def test_a_migration_may_not_orphan_rows(played, add_revision):
    add_revision("\n    op.execute('DELETE FROM seat')")
    with pytest.raises(DatabaseTrouble, match=r"orphaned|foreign key"):
        await Database.open(played)
    assert await query(played, "SELECT count(*) FROM seat") == [[(3,)]]


async def test_starting_together_migrates_once(blank_url):
    await asyncio.gather(*(reopen(blank_url) for _ in range(4)))
    assert await query(blank_url, "SELECT * FROM alembic_version") == [[(migrate.REVISIONS[-1],)]]


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (file := tmp_path / "notes.db").write_text("Dear diary " * 500)
    with pytest.raises(DatabaseTrouble, match="not a database"):
        await Database.open(f"sqlite:///{file}")
    assert file.read_text() == "Dear diary " * 500
