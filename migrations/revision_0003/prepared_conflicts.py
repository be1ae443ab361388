"""The conflicts that a GM has prepared."""

import sqlalchemy as sa
from alembic import op

from engine.store.columns import Key


def upgrade() -> None:
    op.create_table(
        "prepared_conflict",
        sa.Column("game_id", Key, nullable=False),
        sa.Column("id", Key, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("opponents", sa.Text, nullable=False),
        sa.Column("party", sa.Text, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("parallel", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_prepared_conflict"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_prepared_conflict_game_id", ondelete="CASCADE"),
    )
