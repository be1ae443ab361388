"""A small table of keys and values, for what the bot has to remember that belongs to no game."""

from sqlalchemy import Connection, delete, insert, select

from engine.store.tables import installation


def recall(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(installation.c.value).where(installation.c.key == key))
    return value


def forget(connection: Connection, key: str) -> None:
    connection.execute(delete(installation).where(installation.c.key == key))


def remember(connection: Connection, key: str, value: str) -> None:
    forget(connection, key)
    connection.execute(insert(installation).values(key=key, value=value))
