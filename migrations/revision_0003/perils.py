"""The Effect that saved a character from a cutscene."""

import sqlalchemy as sa
from alembic import op

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("peril", sa.Column("effect_id", KEY))
