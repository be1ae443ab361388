"""Where a character stays who was handed to a player in another scene."""

import sqlalchemy as sa
from alembic import op

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "left_behind",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("character_id", KEY, nullable=False),
        sa.Column("scene", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "session", "character_id", name="pk_left_behind"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_left_behind_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "session"], ["session.game_id", "session.number"], name="fk_left_behind_game_id_session"
        ),
        sa.ForeignKeyConstraint(
            ["game_id", "character_id"],
            ["character.game_id", "character.id"],
            name="fk_left_behind_game_id_character_id",
        ),
    )
