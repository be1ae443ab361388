"""Live cards, drafts, split parties, bound Twists, ready-made characters, the log's index, and what a purge goes by."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.sql.schema import SchemaItem

from engine.store import terms

revision = "0002"
down_revision = "0001"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def add_columns(table: str, default: str | None, **types: Any) -> None:
    """With a default they are required, and without one optional."""
    for name, kind in types.items():
        op.add_column(
            table, sa.Column(name, kind, nullable=not default, server_default=sa.text(default) if default else None)
        )


def required(**types: Any) -> list[SchemaItem]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def create_game_table(name: str, key: list[str], *items: SchemaItem, **options: Any) -> None:
    owner = sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name=f"fk_{name}_game_id", ondelete="CASCADE")
    primary = sa.PrimaryKeyConstraint("game_id", *key, name=f"pk_{name}")
    op.create_table(name, *required(game_id=KEY), *items, primary, owner, **options)


def refers(table: str, column: str, parent: str, key: str) -> SchemaItem:
    columns = ["game_id", column], [f"{parent}.game_id", f"{parent}.{key}"]
    return sa.ForeignKeyConstraint(*columns, name=f"fk_{table}_game_id_{column}")


def create_partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    add_columns("game", None, seen_by=sa.BigInteger, checked_at=sa.DateTime)
    add_columns("game", "true", pings=sa.Boolean)
    add_columns("game", "0", drawn_turn=sa.Integer)
    add_columns("game", "false", warned=sa.Boolean)
    # The first release also marked servers that had never listed the bot.
    op.execute("UPDATE game SET removed_at = NULL, drawn_turn = turn")
    create_partial_index("ix_game_undrawn", "game", ["guild_id"], "turn > drawn_turn")

    add_columns("character", "false", offered=sa.Boolean)
    add_columns("character", None, ready_made=sa.Text)
    add_columns("character", "'[]'", typed=sa.Text)
    op.create_index("ix_character_seat", "character", ["game_id", "seat_id", "npc"])
    add_columns("scene", None, channel_id=sa.BigInteger)
    add_columns("purse", "0", bound=sa.Integer)
    add_columns("purse", None, bound_to=sa.Text)
    with op.batch_alter_table("purse") as batch:
        batch.create_check_constraint("bound_twists_are_in_the_purse", "bound BETWEEN 0 AND twists")
    add_columns("effect", "0", paid_bound=sa.Integer)
    add_columns("contribution", "0", paid_bound=sa.Integer)
    add_columns("reserve", "0", bonus_spent=sa.Integer)
    add_columns("plot", "false", hidden=sa.Boolean)
    add_columns("contribution", None, theme=sa.Text, core_value=sa.Text)
    op.create_index("ix_contribution_plot", "contribution", ["game_id", "plot_id", "seat_id"])

    create_game_table(
        "presence",
        ["session", "seat_id"],
        *required(session=sa.Integer, seat_id=KEY, scene=sa.Integer),
        refers("presence", "session", "session", "number"),
        refers("presence", "seat_id", "seat", "id"),
    )
    create_game_table(
        "card",
        ["message_id"],
        *required(message_id=sa.BigInteger, channel_id=sa.BigInteger, kind=sa.Text, ref=KEY, watch=KEY),
        *required(turn=sa.Integer, missed=sa.Boolean),
        sa.Column("pinned", sa.Boolean),
    )
    op.create_index("ix_card_ref", "card", ["game_id", "ref"])
    create_partial_index("ix_card_watch", "card", ["game_id", "watch"], "watch <> ''")
    create_partial_index("ix_card_standing", "card", ["game_id"], "kind <> 'receipt' OR missed")
    create_game_table("warned_thread", ["id"], *required(id=sa.BigInteger))
    create_game_table("erasure", ["seat_id"], *required(seat_id=KEY))
    op.create_table(
        "draft",
        *required(user_id=sa.BigInteger, id=KEY, text=sa.Text, expires_at=sa.DateTime),
        sa.PrimaryKeyConstraint("user_id", "id", name="pk_draft"),
    )
    op.create_index("ix_draft_expiry", "draft", ["expires_at"])

    add_columns("action", "false", private=sa.Boolean)
    op.drop_column("action", "concerns")
    columns = required(term=KEY, number=sa.Integer, words=sa.Text)
    create_game_table("term", ["term", "number"], *columns, sqlite_with_rowid=False)
    terms.index_all(op.get_bind())
