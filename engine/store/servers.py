"""Queries by Discord server: its games and channels, and whether it has removed the bot."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, exists, select, update

from engine.records.events import Erased
from engine.store.tables import action, channel, game, seat


@dataclass(frozen=True)
class Listing:
    game_id: str
    name: str
    has_channel: bool


def games_in(connection: Connection, guild_id: int, gm_user_id: int | None = None) -> list[Listing]:
    """A server's games or, with `gm_user_id`, those of them that this person runs."""
    query = select(game.c.game_id, game.c.name, exists().where(channel.c.game_id == game.c.game_id))
    query = query.where(game.c.guild_id == guild_id, game.c.arriving_since.is_(None)).order_by(game.c.game_id)
    if gm_user_id:
        query = query.join(seat).where(seat.c.user_id == gm_user_id, seat.c.gm)
    return [Listing(game_id, name.text, linked) for game_id, name, linked in connection.execute(query)]


def channels(connection: Connection) -> dict[int, int]:
    """The server of each linked channel."""
    return dict(connection.execute(select(channel.c.id, game.c.guild_id).join(game)).all())


def drop_channel(connection: Connection, channel_id: int) -> None:
    connection.execute(delete(channel).where(channel.c.id == channel_id))


@dataclass(frozen=True)
class Membership:
    """What is known of whether the bot is in a server.

    `seen_by` is the id of the bot's application that was last seen there. `removed_at` is when it was found to have
    left, and `checked_at` when it was last found to be still gone.
    """

    guild_id: int
    seen_by: int | None
    removed_at: datetime | None
    checked_at: datetime | None


def memberships(connection: Connection, guild_id: int | None = None) -> list[Membership]:
    """The membership of each server that has games, or of the one server `guild_id`.

    It is stored with each game. If a server's games disagree, as when one is new, the bot counts as never seen there.
    """
    query = select(game.c.guild_id, game.c.seen_by, game.c.removed_at, game.c.checked_at).distinct()
    found: dict[int, Membership] = {}
    for row in connection.execute(query.where(game.c.guild_id == guild_id) if guild_id else query).mappings():
        membership = Membership(**row)
        earlier = found.setdefault(membership.guild_id, membership)
        if earlier != membership:
            removed_at = earlier.removed_at or membership.removed_at
            found[membership.guild_id] = replace(membership, seen_by=None, removed_at=removed_at, checked_at=None)
    return list(found.values())


def note(
    connection: Connection,
    guild_ids: Collection[int],
    seen_by: int | None,
    removed_at: datetime | None = None,
    checked_at: datetime | None = None,
) -> int:
    """Store a membership with each of these servers' games, and return how many games that is."""
    statement = update(game).where(game.c.guild_id == bindparam("guild"))
    statement = statement.values(seen_by=seen_by, removed_at=removed_at, checked_at=checked_at)
    return sum(connection.execute(statement, {"guild": guild_id}).rowcount for guild_id in guild_ids)


def confirm(connection: Connection, guild_id: int, at: datetime) -> None:
    """Note that the bot was still gone from this server at this time."""
    connection.execute(update(game).where(game.c.guild_id == guild_id).values(checked_at=at))


def played_since(connection: Connection, guild_id: int, since: datetime) -> bool:
    """Whether any of a server's games has been played since then.

    An erasure doesn't count, since it can be asked for from outside the server.
    """
    last_played = (
        select(action.c.at)
        .where(action.c.game_id == game.c.game_id, action.c.kind != Erased.__name__)
        .order_by(action.c.number.desc())
        .limit(1)
        .scalar_subquery()
    )
    query = select(game.c.game_id).where(game.c.guild_id == guild_id, last_played > since)
    return connection.execute(query.limit(1)).first() is not None
