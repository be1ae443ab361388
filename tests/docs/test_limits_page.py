import re
from pathlib import Path

from engine.formats import game
from engine.formats.game import checks, scanning
from engine.play import limits


def test_the_manual_states_each_ceiling_as_the_engine_has_it():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    stated = [int(number.replace(",", "")) for number in re.findall(r"\| ([\d,]+) \|$", page, re.MULTILINE)]
    ceilings = [value for name, value in vars(limits).items() if name.isupper()]
    files = [game.FILE_BYTES // 2**20, game.UNPACKED_BYTES // 2**20, checks.RECORDS]
    records = [scanning.RECORD_LENGTH // 2**20, scanning.RECORD_TOKENS, scanning.NESTING]
    assert stated == [*ceilings, *files, *records]
