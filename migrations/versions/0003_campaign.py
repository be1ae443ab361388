"""Notices, play by post, a conflict's story, prepared conflicts, secret Effects, Projects, and what a Plot bought."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.sql.schema import SchemaItem

from engine.store import old_goals

revision = "0003"
down_revision = "0002"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def add_columns(table: str, default: str | None, **types: Any) -> None:
    """With a default they are required, and without one optional."""
    for name, kind in types.items():
        server_default = sa.text(default) if default else None
        op.add_column(table, sa.Column(name, kind, nullable=not default, server_default=server_default))


def required(**types: Any) -> list[SchemaItem]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def optional(**types: Any) -> list[SchemaItem]:
    return [sa.Column(name, kind) for name, kind in types.items()]


def refers(table: str, column: str, target: str) -> SchemaItem:
    """`target` is a table and its column, in the same game."""
    same_game = f"{target.partition('.')[0]}.game_id"
    return sa.ForeignKeyConstraint(["game_id", column], [same_game, target], name=f"fk_{table}_game_id_{column}")


def create_game_table(name: str, key: list[str], *items: SchemaItem) -> None:
    owner = sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name=f"fk_{name}_game_id", ondelete="CASCADE")
    primary = sa.PrimaryKeyConstraint("game_id", *key, name=f"pk_{name}")
    op.create_table(name, *required(game_id=KEY), *items, primary, owner)


def create_partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def add_notices() -> None:
    add_columns("game", "'live'", pace=sa.String(20))
    add_columns("seat", "false", away=sa.Boolean)
    add_columns("action", None, untold_since=sa.DateTime)
    create_partial_index("ix_action_untold", "action", ["game_id", "number"], "untold_since IS NOT NULL")
    create_game_table(
        "notice",
        ["key"],
        *required(key=KEY, seat_id=KEY, ref=KEY, action_id=KEY, since=sa.DateTime),
        *required(is_wait=sa.Boolean, to_remind=sa.Boolean),
        *optional(channel_id=sa.BigInteger, message_id=sa.BigInteger, nudged_at=sa.DateTime),
    )
    create_partial_index("ix_notice_to_remind", "notice", ["since"], "to_remind")
    create_game_table("thread_member", ["thread_id", "seat_id"], *required(thread_id=sa.BigInteger, seat_id=KEY))
    create_game_table("warning", ["key"], *required(key=KEY))
    op.drop_column("game", "warned")


def add_to_conflicts() -> None:
    add_columns("conflict", None, title=sa.Text, reached=sa.Text, follows_id=KEY)
    add_columns("conflict", "false", secret=sa.Boolean, matches_numbers=sa.Boolean)
    add_columns("conflict", "''", narrated_for=sa.Text)
    create_game_table(
        "prepared_conflict",
        ["id"],
        *required(id=KEY, turn=sa.Integer, opponents=sa.Text, party=sa.Text, parallel=sa.Boolean),
        *optional(title=sa.Text),
    )


def add_projects() -> None:
    create_game_table(
        "project",
        ["id"],
        *required(id=KEY, turn=sa.Integer, character_id=KEY, name=sa.Text, terms=sa.Text),
        *required(capability=sa.Text, capability_score=sa.Integer, profession=sa.Text, profession_score=sa.Integer),
        *required(state=sa.String(20), left_advantage=sa.Boolean),
        *optional(time=sa.Text),
        refers("project", "character_id", "character.id"),
    )
    op.create_index("ix_project_state", "project", ["game_id", "state", "turn"])


def upgrade() -> None:
    add_columns("action", "'[]'", typed=sa.Text)
    add_columns("action", None, channel_id=sa.BigInteger)
    add_columns("effect", "false", secret=sa.Boolean)
    add_columns("peril", None, effect_id=KEY)
    # A Plot that is complete already doesn't wait for its outcome.
    add_columns("plot", "false", awaits_outcome=sa.Boolean)
    add_columns("plot", None, outcome=sa.Text)
    create_game_table(
        "left_behind",
        ["session", "character_id"],
        *required(session=sa.Integer, character_id=KEY, scene=sa.Integer),
        refers("left_behind", "session", "session.number"),
        refers("left_behind", "character_id", "character.id"),
    )
    add_notices()
    add_to_conflicts()
    add_projects()
    old_goals.copy_in_every_game(op.get_bind())
