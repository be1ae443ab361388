"""Deleting the games of a server that removed the bot. In any doubt, they stay."""

import logging
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from engine.play.games.upkeep import GRACE
from engine.play.runner import Runner
from engine.store import backup, deletion, games, servers
from engine.store.servers import Membership

# A mark that went unchecked for longer may be out of an old copy, and the bot may have been back since.
TRUSTED_FOR = timedelta(days=7)
log = logging.getLogger(__name__)


async def joined(runner: Runner, application_id: int, guild_id: int) -> None:
    """At once, since the bot may be gone again by the next sweep."""
    await runner.database.write(partial(servers.note, guild_ids=[guild_id], seen_by=application_id))


async def left(runner: Runner, application_id: int, guild_id: int, now: datetime) -> None:
    mark = partial(servers.note, guild_ids=[guild_id], seen_by=application_id, removed_at=now, checked_at=now)
    if await runner.database.write(mark):
        log.info(
            "Server %d has removed the bot. Its games will be deleted after %s, unless it adds the bot or plays again",
            guild_id,
            (now + GRACE).date(),
        )


async def sweep(
    runner: Runner, application_id: int, ours: Callable[[int], bool], present: Collection[int], now: datetime
) -> int:
    """Of the servers that are `ours`, those `present` have the bot. Returns how many games were deleted."""
    database = runner.database
    known = [server for server in await database.read(servers.memberships) if ours(server.guild_id)]
    arrived = [
        server.guild_id
        for server in known
        if server.guild_id in present and (server.removed_at or server.seen_by != application_id)
    ]
    if arrived:
        await database.write(partial(servers.note, guild_ids=arrived, seen_by=application_id))
    absent = [server for server in known if server.guild_id not in present]
    due = [server for server in absent if await _is_due(runner, application_id, server, now)]
    if due and (copy := await backup.before_purge(database)):
        log.info("Backed up to %s before the purge", copy)
    purged = 0
    for server in due:
        for game_id in await database.write(partial(_begin_deleting, server=server)):
            await deletion.finish(database, game_id)
            purged += 1
            log.info("Deleted game %s of server %d", game_id, server.guild_id)
    return purged


async def _is_due(runner: Runner, application_id: int, server: Membership, now: datetime) -> bool:
    """For a server that doesn't list the bot. It brings the server's mark up to date."""
    database, guild_id, since = runner.database, server.guild_id, server.removed_at
    note = partial(servers.note, guild_ids=[guild_id])
    # A server that added only the commands is never listed, though it plays.
    if server.seen_by != application_id or (
        since and await database.read(partial(servers.played_since, guild_id=guild_id, since=since))
    ):
        if since:
            await database.write(partial(note, seen_by=None))
            log.info("Server %d's games are no longer to be deleted: it isn't known to have removed this bot", guild_id)
        return False
    if not (since and server.checked_at and now - server.checked_at <= TRUSTED_FOR):
        await left(runner, application_id, guild_id, now)
        return False
    await database.write(partial(servers.confirm, guild_id=guild_id, at=now))
    return now - since >= GRACE


def _begin_deleting(connection: Connection, server: Membership) -> list[str]:
    """Looks again under the games' locks, since the backup took a while."""
    game_ids = [game.game_id for game in servers.games_in(connection, server.guild_id)]
    for game_id in game_ids:
        games.open_game(connection, game_id, lock=True)
    marks = [current.removed_at for current in servers.memberships(connection, server.guild_id)]
    if (
        not server.removed_at
        or marks != [server.removed_at]
        or servers.played_since(connection, server.guild_id, server.removed_at)
    ):
        return []
    for game_id in game_ids:
        deletion.begin(connection, game_id)
    return game_ids
