"""Which actions the table may not have heard of yet."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select, update

from engine.store.tables import action, game

# Not IN: the drivers would keep a prepared statement for each length of list, some 10 MB in all.
_MARK_SENT = update(action).where(action.c.interaction_id == bindparam("sent")).values(unsent_in=None)


def unsent(connection: Connection) -> list[tuple[int, str, str, int, int]]:
    """Server, game, action, interaction and channel of each, in the order of play."""
    columns = (game.c.guild_id, action.c.game_id, action.c.id, action.c.interaction_id, action.c.unsent_in)
    found = connection.execute(select(*columns, action.c.number).join(game).where(action.c.unsent_in.is_not(None)))
    return [tuple(row[:-1]) for row in sorted(found, key=lambda row: row.number)]


def mark_sent(connection: Connection, interaction_ids: Collection[int]) -> None:
    connection.execute(_MARK_SENT, [{"sent": sent} for sent in interaction_ids])
