"""An export or import past a limit is refused early, and all that play can make is within them."""

import gzip
import json
import tracemalloc
from dataclasses import replace

import pytest

from engine.formats import game
from engine.formats.game import checks, scanning
from engine.play import limits
from engine.records.base import Who, Words
from engine.records.events import EffectNote, EffectsCleared
from engine.rules import Kind, Level
from engine.rules.refusals import BadInput, LimitReached
from tests.formats.game_files import HEAD, V1


@pytest.mark.parametrize(
    ("start", "repeated", "cause"),
    [
        (b'"Game": [', b"[],", "isn't a list of records"),
        (b'"Game": [', b"{},", "in Game 1, name"),
        (b'"Game": [', b'{"name": {"text": "x"}},', "there twice"),
        (b'"Game": [{"name": [', b"[],", "too big"),
        (b'"Game": [{"name": "', b"x", "too long"),
        (b'"Game": [{"name": "', b",", "too long"),
        (b'"Game": [', b"[", "nested too deeply"),
        (b'"Game": [', b"1", "too long"),
        (b'"Other": [', b"0,", "too big"),
        (b"", b'"key": 0,', "too big"),
        (b"", b'"Plot": [],', "there twice"),
    ],
    ids=lambda value: value.decode() if isinstance(value, bytes) else "",
)
def test_a_file_of_one_thing_over_and_over_is_refused_having_parsed_little_of_it(monkeypatch, start, repeated, cause):
    scanners = []
    monkeypatch.setattr(game.reading, "Scanner", lambda text: scanners.append(scanning.Scanner(text)) or scanners[0])
    with pytest.raises(BadInput, match=cause):
        game.read(HEAD + start + repeated * (2**23 // len(repeated)))
    assert scanners[0].offset < 2**21


def test_the_number_of_records_has_a_limit(monkeypatch):
    monkeypatch.setattr(checks, "RECORDS", 50)
    with pytest.raises(LimitReached, match="limit of 50 records"):
        game.read(V1)


def test_nothing_is_exported_that_is_too_big_to_import(monkeypatch):
    found = game.read(V1)
    size = len(game.write(found, whole=True))
    monkeypatch.setattr(game, "UNPACKED_BYTES", size)
    assert len(game.read(game.write(found, whole=True)).actions) == len(found.actions)
    monkeypatch.setattr(game, "UNPACKED_BYTES", size - 1)
    with pytest.raises(LimitReached, match="too big"):
        game.write(found, whole=True)


def test_the_biggest_record_that_play_can_make_is_within_the_limits():
    found = game.read(V1)
    words = Words("😀" * limits.DESCRIPTION, "a", ("b",))
    effect = EffectNote(Who(replace(words, text="😀" * 60), "c"), Level.MINOR, Kind.ADVANTAGE, words)
    cleared = replace(found.actions[0], event=EffectsCleared((effect,) * limits.OPEN_EFFECTS))
    written = game.write(replace(found, actions=(cleared, *found.actions[1:])), whole=True)
    again = game.read(json.dumps(json.loads(written), indent=4).encode())
    assert len(again.actions[0].event.effects) == limits.OPEN_EFFECTS


def test_a_decompression_bomb_is_refused_without_being_unpacked_whole(monkeypatch):
    monkeypatch.setattr(game, "UNPACKED_BYTES", 2**20)
    bomb = gzip.compress(b" " * 2**25, compresslevel=1)
    tracemalloc.start()
    try:
        with pytest.raises(LimitReached, match="Decompressed, that file is over the limit of 1 MB"):
            game.read(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()


def test_an_export_is_compressed_only_when_it_would_not_fit():
    assert game.fit(V1, len(V1)) == (V1, False)
    packed, compressed = game.fit(V1, len(V1) - 1)
    assert (gzip.decompress(packed), compressed) == (V1, True)
    with pytest.raises(LimitReached, match="even compressed"):
        game.fit(V1, 100)
