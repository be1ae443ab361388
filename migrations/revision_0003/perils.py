"""The Effect that saved a character from a cutscene."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("peril", sa.Column("effect_id", sa.String(12)))
