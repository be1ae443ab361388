"""What was typed for each action, and in which channel."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("action", sa.Column("typed", sa.Text, nullable=False, server_default=sa.text("'[]'")))
    op.add_column("action", sa.Column("channel_id", sa.BigInteger))
