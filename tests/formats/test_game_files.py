"""A file that can't be imported gets a refusal that names the cause."""

import gzip
import json
import re
import secrets
import tracemalloc
from itertools import islice
from pathlib import Path
from unittest.mock import Mock

import pytest

from engine.formats import game
from engine.records.base import new_ids
from engine.records.rows import Game
from engine.rules.refusals import BadInput, LimitReached

V1 = (Path(__file__).parent / "games/v1.json").read_bytes()
TEXT = V1.decode()
GONE = ...  # in place of a value: leave it out


def edited(path, value):
    document = holder = json.loads(V1)
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(document).encode()


def place(section, **facts):
    """The path to the first record with these values."""
    found = (at for at, record in enumerate(json.loads(V1)[section]) if facts.items() <= record.items())
    return f"{section}.{next(found)}"


ADA, FIGHT = place("Character", name="Ada Voss"), place("Conflict", state="resolved")


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(gzip.compress(V1), id="compressed"),
        pytest.param(TEXT.replace("\n", "\r\n").encode("utf-8-sig"), id="Notepad"),
        pytest.param(TEXT.encode("utf-16"), id="PowerShell"),
        pytest.param(json.dumps(json.loads(V1), indent=4, sort_keys=True).encode(), id="reformatted"),
    ],
)
def test_an_export_saved_again_by_another_program_still_reads(data):
    found = game.read(data)
    assert [row.name.text for row in found.rows if isinstance(row, Game)] == ["Tides of Zoë’s Reach"]
    assert len(found.actions) == len(json.loads(V1)["Action"])


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"Name: Ada",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"[]",
        b"null",
        b'{"format": "other"}',
        gzip.compress(b"{}"),
        game.write_personal(1, []),
    ],
    ids=["empty", "sheet", "picture", "list", "null", "another format", "compressed", "personal data"],
)
def test_a_foreign_file_is_called_that(data):
    with pytest.raises(BadInput, match="isn't a Twistkeeper game"):
        game.read(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (V1[: len(V1) // 2], r"cut short or isn't valid JSON at line \d+"),
        (V1.replace(b'"version": 1,', b'"version": 1'), "valid JSON at line 4"),
        (TEXT.encode("cp1252", "replace"), "an encoding other than UTF-8"),
        (gzip.compress(V1)[:-30], "cut short"),
        (gzip.compress(V1)[:10] + b"\xff" * 99, "can't be decompressed"),
        (b"[" * 200_000, "nested too deeply"),
        (V1.replace(b'"Scene": [', b'"Scene": [' + b"[" * 50 + b"]" * 50 + b","), "nested too deeply"),
        (V1.replace(b'"price": 12', b'"price": 1' + b"0" * 5_000), "valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_names_what_is_wrong_with_it(data, cause):
    with pytest.raises(BadInput, match=f"damaged: .*{cause}.*Nothing was imported"):
        game.read(data)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", game.VERSION + 1, "from a newer Twistkeeper"),
        ("version", GONE, "no version"),
        ("version", True, "no version"),
        ("audience", "players", "a player's export"),
        ("Purse", GONE, "Purse section is missing"),
        ("Purse", [7], "isn't a list of records"),
        ("Game", [], "a record is missing"),
        ("Game.0.name.text", "a\0b", "can't be stored"),
        ("Game.0.name.text", "\ud800", "can't be stored"),
        ("Game.0.name.text", "x" * 4_001, "too long"),
        ("Scene.0.number", 2, "there twice"),
        ("Session.0.scene", 9, "lacks its scene"),
        ("Session.0.started_at", "yesterday", "Session 1, started_at"),
        ("Seat.0.user_id", 2**63, "user_id can't be"),
        ("Seat.0.active_id", json.loads(V1)["Character"][0]["id"], "active character isn't theirs"),
        ("Purse.0.twists", 11, "Twists in session 1 don't match the log"),
        ("Purse.-1.twists", 10, "Twists in session 2 don't match the log"),
        ("Plot.0.twists", 13, "more than its price"),
        ("Effect.0.level", "epic", "Effect 1, level"),
        ("Effect.0.colour", "red", "Effect 1, colour"),
        ("Effect.0.character_id", "nobody", "character_id refers to nothing"),
        (f"{ADA}.sheet.capabilities.0.score", 6, "Biotech must be from 1 to 5"),
        (f"{ADA}.name", "Eve", "doesn't match its sheet"),
        (f"{FIGHT}.participants.1", GONE, "needs two sides"),
        (f"{FIGHT}.participants.0.approach.capability", None, "without every approach"),
        (f"{FIGHT}.participants.0.modifiers.adjust", 3, "adjustment must be from -2 to 2"),
        ("Action.0.at", "0001-01-01T00:00:00+23:59", "damaged.*at"),
        (place("Action", kind="ThemeUsed") + ".event.twists.after", 2_000_000_000, "damaged"),
        (place("Action", kind="ReserveSpent") + ".event.balance.most", 2_000_000_000, "damaged"),
        (place("Action", kind="PlotStarted") + ".event.plot.price", 0, "damaged"),
        ("Action.2.kind", "Miracle", "Action 3 is of no known kind"),
        (place("Action", kind="ThemeUsed") + ".moves.0.after", 11, "Twists outside 0 to 10"),
    ],
    ids=lambda value: str(value)[:30].encode("unicode_escape").decode(),
)
def test_a_changed_value_is_refused_with_its_cause(path, value, cause):
    with pytest.raises(BadInput, match=cause):
        game.read(edited(path, value))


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


def test_an_import_draws_its_ids_in_blocks_so_that_other_games_are_answered_meanwhile(monkeypatch):
    draw = Mock(wraps=secrets.token_bytes)
    monkeypatch.setattr(secrets, "token_bytes", draw)
    game.read(V1)
    assert draw.call_count == 1


def test_ids_drawn_in_blocks_are_distinct_and_look_like_any_other():
    ids = set(islice(new_ids(), 10_000))
    assert len(ids) == 10_000
    assert all(re.fullmatch("[0-9a-f]{12}", one) for one in ids)
