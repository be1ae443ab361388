"""Projects."""

import sqlalchemy as sa
from alembic import op

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "project",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("character_id", KEY, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("capability", sa.Text, nullable=False),
        sa.Column("capability_score", sa.Integer, nullable=False),
        sa.Column("profession", sa.Text, nullable=False),
        sa.Column("profession_score", sa.Integer, nullable=False),
        sa.Column("state", sa.String(20), nullable=False),
        sa.Column("time", sa.Text),
        sa.Column("left_advantage", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_project"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_project_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "character_id"], ["character.game_id", "character.id"], name="fk_project_game_id_character_id"
        ),
    )
    op.create_index("ix_project_state", "project", ["game_id", "state", "turn"])
