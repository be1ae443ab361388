"""What someone has typed and not finished: a refused form, or a character being built."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, delete, insert, select

from engine.store import scrubbing
from engine.store.tables import draft

KEPT_FOR = timedelta(days=7)
_READ = select(draft.c.text).where(
    draft.c.user_id == bindparam("user"), draft.c.id == bindparam("draft"), draft.c.expires_at > bindparam("now")
)


def put(connection: Connection, user_id: int, draft_id: str, text: str, now: datetime) -> None:
    remove(connection, user_id, draft_id)
    connection.execute(insert(draft).values(user_id=user_id, id=draft_id, text=text, expires_at=now + KEPT_FOR))


def get(connection: Connection, user_id: int, draft_id: str, now: datetime) -> str | None:
    text: str | None = connection.scalar(_READ, {"user": user_id, "draft": draft_id, "now": now})
    return text


def remove(connection: Connection, user_id: int, draft_id: str) -> None:
    connection.execute(delete(draft).filter_by(user_id=user_id, id=draft_id))


def of_user(connection: Connection, user_id: int) -> list[str]:
    return list(connection.scalars(select(draft.c.text).filter_by(user_id=user_id).order_by(draft.c.expires_at)))


def erase(connection: Connection, user_id: int) -> None:
    connection.execute(delete(draft).filter_by(user_id=user_id))
    scrubbing.request_rewrite(connection)


def expire(connection: Connection, now: datetime) -> None:
    connection.execute(delete(draft).where(draft.c.expires_at <= now))
