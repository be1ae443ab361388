"""Deletes the games of a server 30 days after it removed the bot. If there is any doubt that it did, they stay."""

import logging
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from engine.play.games.upkeep import GRACE
from engine.play.runner import Runner
from engine.store import backup, deletion, games, servers
from engine.store.servers import Membership

# A countdown that went unchecked for longer starts again: it may be from an old backup, and the bot back since.
TRUSTED_FOR = timedelta(days=7)
log = logging.getLogger(__name__)


async def joined(runner: Runner, application_id: int, guild_id: int) -> None:
    """Note that the bot is in this server. That can't wait for the next sweep, by when it may be gone again."""
    await runner.database.write(partial(servers.note, guild_ids=[guild_id], seen_by=application_id))


async def left(runner: Runner, application_id: int, guild_id: int, now: datetime) -> None:
    """Note that this server has removed the bot, which starts the countdown to its games' deletion."""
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
    """Delete the games whose time is up, and return how many.

    `ours` says whether this process serves a server, and `present` are the servers that the bot is in.
    """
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
    """Whether the games of a server that the bot isn't in should be deleted now.

    On the way, this starts, confirms or cancels the server's countdown.
    """
    database = runner.database
    guild_id, since = server.guild_id, server.removed_at
    # A server that added only the commands never has the bot as a member, though it plays.
    never_seen = server.seen_by != application_id
    still_plays = since is not None and await database.read(
        partial(servers.played_since, guild_id=guild_id, since=since)
    )
    if never_seen or still_plays:
        if since:
            await database.write(partial(servers.note, guild_ids=[guild_id], seen_by=None))
            log.info("Server %d's games are no longer to be deleted: it isn't known to have removed this bot", guild_id)
        return False
    checked_lately = server.checked_at and now - server.checked_at <= TRUSTED_FOR
    if not (since and checked_lately):
        await left(runner, application_id, guild_id, now)
        return False
    await database.write(partial(servers.confirm, guild_id=guild_id, at=now))
    return now - since >= GRACE


def _begin_deleting(connection: Connection, server: Membership) -> list[str]:
    """Begin deleting a server's games, and return their ids.

    The backup took a while, so this first checks again, under the games' locks, that nothing has changed.
    """
    game_ids = [game.game_id for game in servers.games_in(connection, server.guild_id)]
    for game_id in game_ids:
        games.open_game(connection, game_id, lock=True)
    removals = [current.removed_at for current in servers.memberships(connection, server.guild_id)]
    if (
        not server.removed_at
        or removals != [server.removed_at]
        or servers.played_since(connection, server.guild_id, server.removed_at)
    ):
        return []
    for game_id in game_ids:
        deletion.begin(connection, game_id)
    return game_ids
