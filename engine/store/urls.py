"""Reads `DATABASE_URL`, in any of the spellings that people and hosting services use."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from engine.store.errors import DatabaseTrouble

DEFAULT_URL = "sqlite:///data/twistkeeper.db"
# Options that hosts add for other drivers. asyncpg would pass them on as settings, which the server refuses.
_FOR_OTHER_DRIVERS = (
    *("channel_binding", "connect_timeout", "gssencmode"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("connection_limit", "pgbouncer", "pool_timeout", "schema", "ssl", "supa"),
)


def parse(text: str, name: str = "DATABASE_URL") -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise DatabaseTrouble(
            f"{name} can't be read: it should look like {DEFAULT_URL} or postgresql://user:password@host/name."
        ) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if not url.database or url.database == ":memory:" or url.host:
            raise DatabaseTrouble(f"{name} must name a SQLite file, with three slashes, as in {DEFAULT_URL}.")
        return URL.create("sqlite", database=str(Path(url.database).expanduser().resolve()))
    if backend not in ("postgres", "postgresql"):
        raise DatabaseTrouble(f"{name} names {backend}, but Twistkeeper runs on SQLite or PostgreSQL.")
    if "@" in (url.host or ""):
        raise DatabaseTrouble(f"{name} has an @ in its password: write it as %40.")
    if (ssl := url.query.get("ssl")) and "sslmode" not in url.query:
        url = url.update_query_dict({"sslmode": {"true": "require", "false": "disable"}.get(str(ssl), str(ssl))})
    return url.set(drivername="postgresql+asyncpg").difference_update_query(_FOR_OTHER_DRIVERS)


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """The URL as it may be logged: without its password, and without options, since one can be a password too."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))
