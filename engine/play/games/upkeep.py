"""Background work: receipts still owed, and leftovers to remove."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from engine.play import privacy
from engine.play.receipt import Receipt
from engine.play.runner import Runner
from engine.records.events import Event
from engine.records.rows import Seat
from engine.store import deletion, drafts, games, installation, log, outbox

# How long the games of a server that removed the bot are kept.
GRACE = timedelta(days=30)
# An import that has taken this long was cut off by a crash.
ABANDONED = timedelta(hours=1)


@dataclass(frozen=True)
class Owed:
    interaction_id: int
    channel_id: int
    receipt: Receipt[Event]
    game_id: str = ""


async def owed(runner: Runner, ours: Callable[[int], bool]) -> list[Owed]:
    """Public actions, in the servers that are `ours`, whose receipts aren't known to have arrived."""

    def read(connection: Connection) -> list[Owed]:
        found = []
        for guild_id, game_id, action_id, interaction_id, channel_id in outbox.unsent(connection):
            ledger = games.open_game(connection, game_id, lock=False) if ours(guild_id) else None
            if ledger and (logged := log.get(ledger, action_id)):
                people = {seat.id: seat.name for seat in ledger.known(Seat)}
                found.append(Owed(interaction_id, channel_id, Receipt(logged.action, people, logged.undone), game_id))
        return found

    return await runner.database.read(read)


async def mark_sent(runner: Runner, interaction_ids: Collection[int]) -> None:
    await runner.database.write(partial(outbox.mark_sent, interaction_ids=interaction_ids))


async def tidy(runner: Runner, now: datetime) -> None:
    """Remove what a crash or the passing of time left behind."""
    database = runner.database
    for row in await database.read(games.absences):
        if row.arriving_since and now - row.arriving_since >= ABANDONED:
            await deletion.finish(database, row.game_id)
    await privacy.finish_erasures(runner, now)
    await database.write(partial(drafts.expire, now=now))
    # Also for a purge, and for an erasure whose own scrub found a reader in the way.
    await database.scrub()


async def recall(runner: Runner, key: str) -> str | None:
    return await runner.database.read(partial(installation.recall, key=key))


async def remember(runner: Runner, key: str, value: str) -> None:
    await runner.database.write(partial(installation.remember, key=key, value=value))
