"""A server's games and channels, and what is known of the bot's place in it."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, select

from engine.store.tables import channel, game, seat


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
