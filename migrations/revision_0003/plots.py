"""What a complete Plot bought. One that was complete before this revision doesn't wait for an answer."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("plot", sa.Column("outcome", sa.Text))
    op.add_column("plot", sa.Column("awaits_outcome", sa.Boolean, nullable=False, server_default=sa.text("false")))
