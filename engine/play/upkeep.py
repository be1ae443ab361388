"""Chores that nobody asks for: receipts still owed, and games whose server has dropped the bot."""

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
from engine.store import deletion, games, installation, log, outbox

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


async def take_roll(runner: Runner, ours: Callable[[int], bool], present: Collection[int], now: datetime) -> int:
    """Note which of our servers have dropped the bot, and purge their games after the grace. Returns how many went."""
    database = runner.database
    known = [row for row in await database.read(games.absences) if ours(row.guild_id)]
    back = {row.guild_id for row in known if row.removed_at and row.guild_id in present}
    gone = {row.guild_id for row in known if not row.removed_at and row.guild_id not in present}
    for guild_ids, at in ((back, None), (gone, now)):
        if guild_ids:
            await database.write(partial(games.set_removed, guild_ids=guild_ids, at=at))
    purged = 0
    for row in known:
        if (row.arriving_since and now - row.arriving_since >= ABANDONED) or (
            row.guild_id not in present
            and row.removed_at
            and now - row.removed_at >= GRACE
            and await database.write(partial(_purge_unless_played, game_id=row.game_id, since=now - GRACE))
        ):
            await deletion.finish(database, row.game_id)
            purged += 1
    await privacy.finish_erasures(runner, now)
    # Also for an erasure whose own scrub found a reader in the way.
    await database.scrub()
    return purged


def _purge_unless_played(connection: Connection, game_id: str, since: datetime) -> bool:
    """A server that added the commands without the bot user is never listed, though it plays."""
    ledger = games.open_game(connection, game_id, lock=True)
    if ledger is None or any(last.action.at > since for last in log.page(ledger, 1, secrets=True)):
        return False
    deletion.begin(connection, game_id)
    return True


async def welcome_back(runner: Runner, guild_id: int) -> None:
    """At once, since the bot may be gone again by the next roll."""
    await runner.database.write(partial(games.set_removed, guild_ids=[guild_id], at=None))


async def recall(runner: Runner, key: str) -> str | None:
    return await runner.database.read(partial(installation.recall, key=key))


async def remember(runner: Runner, key: str, value: str) -> None:
    await runner.database.write(partial(installation.remember, key=key, value=value))
