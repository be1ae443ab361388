"""What an action was typed with and where."""

from pathlib import Path
from runpy import run_path

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for step in sorted((Path(__file__).parents[1] / "revision_0003").glob("*.py")):
        run_path(str(step))["upgrade"]()
