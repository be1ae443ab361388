"""The floor, which the benchmark compares us with: the least that a discord.py bot can do to spend a currency durably.

`/spend` is one UPDATE and one INSERT in one transaction, on the event loop, and one line in reply.
"""

import os
import sqlite3

import discord
from discord import app_commands

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS balance (
    channel INTEGER NOT NULL,
    who TEXT NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (channel, who)
);
CREATE TABLE IF NOT EXISTS ledger (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    who TEXT NOT NULL,
    amount INTEGER NOT NULL
);
"""


class FloorBot(discord.Client):
    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.db = db
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(spend)

    async def setup_hook(self) -> None:
        await self.tree.sync()


@app_commands.command(description="Spend points.")
async def spend(interaction: discord.Interaction[FloorBot], who: str, amount: app_commands.Range[int, 1]) -> None:
    values = {"channel": interaction.channel_id, "who": who, "amount": amount}
    with interaction.client.db as db:
        rows = db.execute(
            "UPDATE balance SET points = points - :amount"
            " WHERE channel = :channel AND who = :who AND points >= :amount RETURNING points",
            values,
        ).fetchall()
        if rows:
            db.execute("INSERT INTO ledger (channel, who, amount) VALUES (:channel, :who, :amount)", values)
    await interaction.response.send_message(
        f"{who} spent {amount}, {rows[0][0]} left." if rows else f"{who} has too few points."
    )


def main() -> None:
    db = sqlite3.connect(os.environ["FLOOR_DB"])
    db.executescript(SCHEMA)
    FloorBot(db).run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
