import re
from pathlib import Path

import pytest

from engine.formats import game
from engine.formats.game import checks, scanning
from engine.play import limits
from engine.records import conflicts, rows
from engine.records.kinds import STORED_KINDS

PAGE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8").partition("\n## Limits\n")[2]
STATED = {what: int(most.replace(",", "")) for what, most in re.findall(r"(?m)^\| (.*) \| ([\d,]+) \|$", PAGE)}
CEILINGS = [ceiling for kind in STORED_KINDS for ceiling in kind.CEILINGS]


@pytest.mark.parametrize("ceiling", CEILINGS, ids=lambda ceiling: ceiling.what)
def test_the_manual_states_each_ceiling_on_rows(ceiling):
    stated = [most for what, most in STATED.items() if what.lower().startswith(ceiling.what.lower())]
    assert stated == [ceiling.most], f"docs/reference.md needs one row for {ceiling.what}"


def test_the_manual_states_the_other_limits_as_the_engine_has_them():
    of_rows = tuple(ceiling.what.lower() for ceiling in CEILINGS)
    others = [
        value for name, value in vars(limits).items() if name.isupper() and name not in vars(rows) | vars(conflicts)
    ]
    files = [game.FILE_BYTES // 2**20, game.UNPACKED_BYTES // 2**20, checks.RECORDS]
    records = [scanning.RECORD_LENGTH // 2**20, scanning.RECORD_TOKENS, scanning.NESTING]
    assert [most for what, most in STATED.items() if not what.lower().startswith(of_rows)] == [
        *others,
        *files,
        *records,
    ]
