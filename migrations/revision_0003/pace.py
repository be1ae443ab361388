"""A game's pace, and who is away."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("game", sa.Column("pace", sa.String(20), nullable=False, server_default=sa.text("'live'")))
    op.add_column("seat", sa.Column("away", sa.Boolean, nullable=False, server_default=sa.text("false")))
