"""A conflict's title, secrecy, outcome and previous round."""

import sqlalchemy as sa
from alembic import op

from engine.store import old_goals
from engine.store.columns import Key


def upgrade() -> None:
    op.add_column("conflict", sa.Column("title", sa.Text))
    op.add_column("conflict", sa.Column("secret", sa.Boolean, nullable=False, server_default=sa.text("false")))
    op.add_column("conflict", sa.Column("reached", sa.Text))
    op.add_column("conflict", sa.Column("narrated_for", sa.Text, nullable=False, server_default=sa.text("''")))
    op.add_column("conflict", sa.Column("follows_id", Key))
    op.add_column("conflict", sa.Column("matches_numbers", sa.Boolean, nullable=False, server_default=sa.text("false")))
    # This needs the log's `typed` column.
    old_goals.copy_in_every_game(op.get_bind())
