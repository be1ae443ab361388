"""Secret Effects."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("effect", sa.Column("secret", sa.Boolean, nullable=False, server_default=sa.text("false")))
