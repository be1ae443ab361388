import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from engine.store.database import Database, DatabaseTrouble
from engine.store.urls import parse
from tests.support.postgres import Postgres


async def ask(url, statement):
    database = await Database.open(url)
    try:
        return await database.read(lambda connection: connection.exec_driver_sql(statement).scalar())
    finally:
        await database.close()


@pytest.mark.parametrize(
    "spelling",
    [
        "postgres://{}",
        "postgresql://{}",
        "postgresql+asyncpg://{}",
        "postgresql+psycopg2://{}",
        " postgres://{}?sslmode=disable\n",
        "postgresql://{}?sslmode=prefer&channel_binding=prefer",
        "postgresql://{}?ssl=false",
        "postgresql://{}?connect_timeout=10&keepalives=1&application_name=bot",
        "postgresql://{}?schema=public&pgbouncer=true&connection_limit=1",
    ],
)
async def test_each_spelling_reaches_the_server(postgres_url, spelling):
    url = spelling.format(postgres_url.removeprefix("postgresql://"))
    assert await ask(url, "SELECT current_database()") == postgres_url.rpartition("/")[2]


@pytest.mark.parametrize("option", ["sslmode=require", "ssl=true", "ssl=require"])
async def test_tls_that_is_required_is_never_dropped(postgres_url, option):
    with pytest.raises(DatabaseTrouble, match="rejected SSL"):
        await Database.open(f"{postgres_url}?{option}")


@pytest.mark.usefixtures("postgres")
async def test_sslrootcert_system_trusts_what_the_system_trusts(monkeypatch):
    with Postgres() as server:
        url = server.new_database()
        data = Path(await ask(url, "SHOW data_directory"))
        request = "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=localhost"
        subprocess.run(["openssl", *request.split()], cwd=data, check=True, capture_output=True)  # noqa: ASYNC221
        shutil.chown(data / "server.key", data.owner())
        (data / "postgresql.auto.conf").write_text("ssl = on")
        server.stop()
        server.start()
        by_address = f"{url}?sslmode=verify-full&sslrootcert=system"
        by_name = by_address.replace("127.0.0.1", "localhost")

        with pytest.raises(DatabaseTrouble, match=r"self.signed"):
            await Database.open(by_name)
        monkeypatch.setenv("SSL_CERT_FILE", str(data / "server.crt"))
        assert await ask(by_name, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
        with pytest.raises(DatabaseTrouble, match="mismatch"):
            await Database.open(by_address)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda url: url + "_missing", "does not exist"),
        (lambda url: url.replace("//twistkeeper", "//stranger"), "stranger"),
        (lambda url: url + "?sslmode=sometimes", "sslmode"),
        (lambda url: url + "?colour=blue", "colour"),
    ],
    ids=["database", "user", "sslmode", "option"],
)
async def test_a_mistake_is_named_in_one_sentence_without_the_password(postgres_url, change, why):
    with pytest.raises(DatabaseTrouble, match=why) as trouble:
        await Database.open(change(postgres_url.replace("@", ":hunter2@")))
    assert ("hunter2" in str(trouble.value), "\n" in str(trouble.value)) == (False, False)


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("twistkeeper.db", "should look like"),
        ("sqlite://", "three slashes"),
        ("sqlite://data/twistkeeper.db", "three slashes"),
        ("sqlite:///:memory:", "three slashes"),
        ("mysql://127.0.0.1/games", "SQLite or PostgreSQL"),
        ("postgres://me:p@ss@127.0.0.1/games", "%40"),
    ],
)
def test_what_is_no_database_of_ours_is_refused_before_connecting(url, why):
    with pytest.raises(DatabaseTrouble, match=why):
        parse(url)


async def test_sqlite_makes_its_folder_and_commits_durably(tmp_path):
    url = f"sqlite:///{tmp_path}/new folder/ünï.db"
    settings = [await ask(url, f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert settings == ["wal", 2, 1]
    assert (tmp_path / "new folder/ünï.db").is_file()


async def test_a_file_that_cannot_be_opened_leaves_no_thread_to_outlive_the_loop(tmp_path, monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: (started.append(thread), start(thread)))
    (tmp_path / "games.db").mkdir()
    with pytest.raises(DatabaseTrouble, match="unable to open database file"):
        await Database.open(f"sqlite:///{tmp_path}/games.db")
    assert not any(thread.is_alive() for thread in started)
