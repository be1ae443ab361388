"""What the sheet reader's tests share."""

import pytest

from engine.formats.sheets import SheetMistakes, read_file, read_text

BASE = "Name: Ada\nCapabilities: Cognitech 3\n"


def one(lines):
    return read_text(BASE + lines, npc=False).sheets[0]


def mistakes_in(text, npc=False):
    with pytest.raises(SheetMistakes) as refusal:
        (read_text if isinstance(text, str) else read_file)(text, npc=npc)
    return refusal.value.mistakes
