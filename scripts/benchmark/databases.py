"""The databases that the benchmark starts from."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, column, create_engine, insert, select, table, update

from engine.play import limits
from engine.play.runner import Runner
from engine.records.base import new_id
from engine.store.database import Database, Work
from engine.store.tables import action, game, metadata
from engine.store.urls import parse
from scripts.benchmark.campaign import SERVERS, TABLE, Campaign, server_of

T = TypeVar("T")
# The campaign that is measured is played in this channel, and the other games in those after it.
MAIN = 1
OTHERS = range(MAIN + 1, MAIN + 1 + SERVERS)


@dataclass(frozen=True)
class Size:
    """How big a prepared database is. A `full` campaign has as much as its ceilings allow, but for its `people`."""

    name: str
    sessions: int
    npcs: int
    games: int = 1 + len(OTHERS)
    people: int = TABLE
    full: bool = False


USUAL = Size("usual", 10, 20)
LONG = Size("long", 100, 50)
TENFOLD = Size("tenfold", 1_000, 500)
MANY_GAMES = Size("among 10,000 games", 10, 20, games=10_000)
CROWD = Size("usual, with 200 people", 10, 20, people=limits.SEATS)
FULL = Size("full", 10, 20, full=True)
FULLEST = Size("full, with 200 people", 10, 20, people=limits.SEATS, full=True)


class _Hasty(Database):
    """A database that is quick to fill, since it has one connection and one transaction. Filling isn't measured."""

    def __init__(self, url: str, connection: Connection) -> None:
        super().__init__(parse(url))
        self._connection = connection

    async def write(self, work: Work[T]) -> T:
        return work(self._connection)

    read = write


async def prepared(size: Size, folder: Path) -> Path:
    """A SQLite file with one campaign of this size, and other games that are each 20 actions old."""
    path = folder / f"{size.name}.db"
    if path.exists():
        return path
    url = f"sqlite:///{path}.partial"
    await (await Database.open(url)).close()
    engine = create_engine(url)
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -500000")
        runner = Runner(_Hasty(url, connection))
        await Campaign(runner, OTHERS[0]).play(0, 5)
        _owe_nothing(connection)
        _multiply(connection, range(OTHERS[1], MAIN + size.games))
        await Campaign(runner, MAIN).play(size.sessions, size.npcs, size.people, full=size.full)
        _owe_nothing(connection)
    engine.dispose()
    return Path(shutil.move(f"{path}.partial", path))


def _owe_nothing(connection: Connection) -> None:
    """Or a bot would begin by sending the receipts and notices of the whole history, while it is being timed."""
    for owed in (action.c.unsent_in, action.c.untold_since):
        connection.execute(update(action).where(owed.is_not(None)).values({owed: None}))
    connection.execute(update(game).values(drawn_turn=game.c.turn))


def _multiply(connection: Connection, channel_ids: range) -> None:
    """Copy the only game into each of these channels. Its rows' ids need only be unique within a game."""
    original = connection.scalar(select(game.c.game_id))
    connection.exec_driver_sql("CREATE TEMPORARY TABLE copies (game_id, guild_id, channel_id)")
    connection.exec_driver_sql(
        "INSERT INTO copies VALUES (?, ?, ?)", [(new_id(), server_of(place), place) for place in channel_ids]
    )
    copies = table("copies", column("game_id"), column("guild_id"), column("channel_id"))
    for source in metadata.sorted_tables:
        if "game_id" in source.c:
            new = {"game_id": copies.c.game_id, "guild_id": copies.c.guild_id}
            new |= {"id": copies.c.channel_id} if source.name == "channel" else {}
            rows = select(*(new.get(field.name, field) for field in source.c))
            rows = rows.select_from(copies.join(source, source.c.game_id == original))
            connection.execute(insert(source).from_select(source.c.keys(), rows))
