"""Ways to get between the bot and its database."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager, suppress


def connect(url):
    return closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None, timeout=30))


@contextmanager
def stalled(url):
    """Writes wait, and reads go on."""
    with connect(url) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def failing_commits(url):
    """Every statement succeeds, and the COMMIT itself fails, on a deferred foreign key."""
    with connect(url) as connection:
        connection.executescript(
            "CREATE TABLE trap (game_id REFERENCES game DEFERRABLE INITIALLY DEFERRED);"
            "CREATE TRIGGER spring AFTER INSERT ON action BEGIN INSERT INTO trap VALUES ('no such game'); END;"
        )
        try:
            yield
        finally:
            connection.executescript("DROP TRIGGER spring; DROP TABLE trap;")


class Relay:
    """Passes connections on to PostgreSQL. Armed with some text, it loses the answer to the COMMIT that follows it."""

    def __init__(self, port):
        self._port, self.armed = port, None

    @asynccontextmanager
    async def listening(self):
        async with await asyncio.start_server(self._relay, "127.0.0.1", 0) as server:
            yield server.sockets[0].getsockname()[1]

    async def _relay(self, from_bot, to_bot):
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        except ConnectionError:
            to_bot.close()
            return
        seen = committing = False

        async def upward():
            nonlocal seen, committing
            while data := await from_bot.read(65_536):
                if self.armed and self.armed.encode() in data:
                    seen, self.armed = True, None
                committing = seen and b"COMMIT" in data
                to_server.write(data)

        async def downward():
            while (data := await from_server.read(65_536)) and not committing:
                to_bot.write(data)

        async def then_hang_up(direction):
            with suppress(ConnectionError), closing(to_bot), closing(to_server):
                await direction

        await asyncio.gather(then_hang_up(upward()), then_hang_up(downward()))
