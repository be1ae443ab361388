"""A game that is set up once through real commands, and put back for each test."""

import io
import pickle
from dataclasses import dataclass

from engine.store.tables import metadata


@dataclass
class SavedGame:
    """What the database and the simulated Discord held. A bot that starts on it is like one that was restarted."""

    rows: dict
    discord: bytes

    @classmethod
    async def of(cls, table):
        await table.flush()
        members = [person.member for person in (table.gm, table.alice, table.bob)]
        backend, file = table.env.backend, io.BytesIO()
        pickler = pickle.Pickler(file)
        # These belong to the running bot, so each copy gets its own.
        names = {id(table.env): "env", id(backend.subscribers): "list", id(backend.transcript): "list"}
        names[id(backend.http_requests)] = "list"
        pickler.persistent_id = lambda value: names.get(id(value))
        pickler.dump((backend, table.guild, table.channel, members))
        return cls(rows=await table.database.read(_read_rows), discord=file.getvalue())

    def write_rows(self, connection):
        for table, rows in self.rows.items():
            if rows:
                connection.execute(table.insert(), rows)

    def copy_discord(self, env):
        """Gives `env` a copy of the saved Discord, and returns that copy's server, channel and members."""
        unpickler = pickle.Unpickler(io.BytesIO(self.discord))
        unpickler.persistent_load = lambda name: env if name == "env" else []
        env.backend, guild, channel, members = unpickler.load()
        return guild, channel, members


def _read_rows(connection):
    return {table: [row._asdict() for row in connection.execute(table.select())] for table in metadata.sorted_tables}
