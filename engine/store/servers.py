"""A server's games and channels, and what is known of the bot's place in it."""

from collections.abc import Collection
from dataclasses import dataclass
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
    """All of them, or those that one person runs."""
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
    """`seen_by` is the application that was in the server, and `checked_at` when it was last found to be still gone."""

    guild_id: int
    seen_by: int | None
    removed_at: datetime | None
    checked_at: datetime | None


def memberships(connection: Connection, guild_id: int | None = None) -> list[Membership]:
    """Of the servers that have games. A game that is newer than its server's last `note` makes the server unknown."""
    query = select(game.c.guild_id, game.c.seen_by, game.c.removed_at, game.c.checked_at).distinct()
    found: dict[int, Membership] = {}
    for row in connection.execute(query.where(game.c.guild_id == guild_id) if guild_id else query).mappings():
        other = found.setdefault(row["guild_id"], membership := Membership(**row))
        if other != membership:
            found[other.guild_id] = Membership(other.guild_id, None, other.removed_at or membership.removed_at, None)
    return list(found.values())


def note(
    connection: Connection,
    guild_ids: Collection[int],
    seen_by: int | None,
    removed_at: datetime | None = None,
    checked_at: datetime | None = None,
) -> int:
    """Returns how many games that concerns."""
    statement = update(game).where(game.c.guild_id == bindparam("guild"))
    statement = statement.values(seen_by=seen_by, removed_at=removed_at, checked_at=checked_at)
    return sum(connection.execute(statement, {"guild": guild_id}).rowcount for guild_id in guild_ids)


def confirm(connection: Connection, guild_id: int, at: datetime) -> None:
    connection.execute(update(game).where(game.c.guild_id == guild_id).values(checked_at=at))


def played_since(connection: Connection, guild_id: int, since: datetime) -> bool:
    """In any of a server's games. An erasure doesn't count, since it can be asked for from anywhere."""
    last_played = (
        select(action.c.at)
        .where(action.c.game_id == game.c.game_id, action.c.kind != Erased.__name__)
        .order_by(action.c.number.desc())
        .limit(1)
        .scalar_subquery()
    )
    query = select(game.c.game_id).where(game.c.guild_id == guild_id, last_played > since)
    return connection.execute(query.limit(1)).first() is not None
