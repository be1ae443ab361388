"""Notices, the members of private threads, and the warnings that have been given."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.sql.schema import SchemaItem

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def required(**types: Any) -> list[SchemaItem]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def create_game_table(name: str, key: list[str], *items: SchemaItem) -> None:
    owner = sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name=f"fk_{name}_game_id", ondelete="CASCADE")
    primary = sa.PrimaryKeyConstraint("game_id", *key, name=f"pk_{name}")
    op.create_table(name, *required(game_id=KEY), *items, primary, owner)


def create_partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    op.add_column("action", sa.Column("untold_since", sa.DateTime))
    create_partial_index("ix_action_untold", "action", ["game_id", "number"], "untold_since IS NOT NULL")
    create_game_table(
        "notice",
        ["key"],
        *required(key=KEY, seat_id=KEY, ref=KEY, action_id=KEY, since=sa.DateTime),
        *required(is_wait=sa.Boolean, to_remind=sa.Boolean),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("nudged_at", sa.DateTime),
    )
    create_partial_index("ix_notice_to_remind", "notice", ["since"], "to_remind")
    create_game_table("thread_member", ["thread_id", "seat_id"], *required(thread_id=sa.BigInteger, seat_id=KEY))
    create_game_table("warning", ["key"], *required(key=KEY))
    op.drop_column("game", "warned")
