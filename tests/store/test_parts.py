"""A search inside a record skips the fields that can't hold what is sought, and must miss nothing for it."""

from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from engine.formats import game
from engine.records.base import Who, Words, parts
from engine.records.events import Balance, EffectNote, Event, Progress
from engine.rules import Change, Level

EXPORTS = sorted(Path(__file__).parents[1].glob("releases/*/export.json.gz"))


def in_every_field(value, kind):
    if isinstance(value, kind):
        return [value]
    inside = [getattr(value, field.name) for field in fields(value)] if is_dataclass(value) else value
    if not (is_dataclass(value) or isinstance(value, tuple)):
        return []
    return [found for part in inside for found in in_every_field(part, kind)]


@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: path.parent.name)
def test_it_finds_what_a_search_of_every_field_would_in_the_same_order(export):
    archive = game.read(export.read_bytes())
    for kind in (Words, Who, Change, Balance, Progress, EffectNote, Level, Event):
        assert list(parts(archive, kind)) == in_every_field(archive, kind) != []
