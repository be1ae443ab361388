"""How a game's file is read, and the refusal that names the cause when it can't be."""

import gzip
import json
import re
import secrets
from random import Random
from unittest.mock import Mock

import pytest

from engine.formats import game
from engine.formats.game import scanning
from engine.records.rows import Game, Seat
from engine.rules.refusals import BadInput
from tests.formats.game_files import HEAD, TEXT, V1

GONE = ...  # in place of a value: leave it out


def edited(path, value, sort_keys=False):
    document = holder = json.loads(V1)
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(document, sort_keys=sort_keys).encode()


def a_record_a_line(data):
    """Laid out as an export is, since such lines are parsed another way."""
    entries = (
        f'"{name}": [\n' + ",\n".join(map(json.dumps, value)) + "\n]"
        if isinstance(value, list)
        else f'"{name}": {json.dumps(value)}'
        for name, value in json.loads(data).items()
    )
    return ("{" + ",\n".join(entries) + "}").encode()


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
        pytest.param(
            json.dumps(json.loads(V1, parse_int=lambda digits: digits if digits[9:] else float(digits))).encode(),
            id="numbers with points",
        ),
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
        ("Seat.0.user_id", str(2**63), "user_id can't be"),
        ("Seat.0.user_id", 2**63, "isn't valid JSON"),
        ("Seat.0.user_id", 1e17, "rounded a number under “user_id”"),
        ("Game.0.name.text", "a\udc00", "can't be stored"),
        ("Game.0.name.text", "\ud800\u00e9", "can't be stored"),
        (f"{FIGHT}.participants", [{}] * 600, "Conflict . has 1200 wrong values"),
        ("Purse", {}, "isn't a list of records"),
        ("Action.1.number", 1, "there twice"),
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
@pytest.mark.parametrize("layout", ["one line", "sorted", "a record a line"])
def test_a_changed_value_is_refused_with_its_cause(path, value, cause, layout):
    data = edited(path, value, sort_keys=layout == "sorted")
    with pytest.raises(BadInput, match=cause):
        game.read(a_record_a_line(data) if layout == "a record a line" else data)


def scanned(data):
    try:
        return list(scanning.Scanner(game.reading.unpacking.text(data, len(data))).entries)
    except BadInput as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    "lines",
    [
        b'{"a": 1},\n{"b": [true, null, -0, "\\n"]}',
        b'{"a": 1}, {"b": 2},\r\n\t{"c": 3}\n,{"d": 4}',
        b'{"a": 1}\n{"b": 2}',
        b'{"a": 1},',
        b'{"a": 1}}',
        b'7\n{"a": 1}',
        b'"cut\n{"a": 1}"',
        b'{"a":\n{"b": 1}\n}',
        b'{"a": 1, "a": 2}',
        b'{"a": "\xff"}',
        b'{"a": "\x00"}',
        b'{"a": "%s", "b": "%s"}' % (b"x" * 4_000, b"x" * 4_000),
        b'{"a": "%s"}' % (b'x\\"' * 2_001),
        *(b'{"a": %s}' % number for number in (b"NaN", b"1e999", b"2.0", b"01", b"9" * 18, b"9" * 19)),
        *(b'{"a": %s}' % (b"[" * depth + b"]" * depth) for depth in (13, 14, 1_900)),
    ],
    ids=lambda lines: repr(lines[:30]),
)
def test_a_line_that_is_parsed_whole_reads_as_it_would_by_events(monkeypatch, lines):
    data = HEAD + b'"Game": [\n' + lines + b"\n]}"
    whole = scanned(data)
    monkeypatch.setattr(scanning, "_simple_record", lambda line: None)
    assert whole == scanned(data)


def test_any_order_of_the_keys_gives_the_same_game(monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", bytes)
    entries, expected = list(json.loads(V1).items()), game.read(V1)
    for seed in range(10):
        Random(seed).shuffle(entries)
        assert game.read(json.dumps(dict(entries), indent=seed % 3 or None).encode()) == expected


def test_text_survives_wherever_the_file_is_cut_into_chunks(monkeypatch):
    name = 'é😀, \\ud800 "\\' * 20
    for size in (17, 64, 101):
        monkeypatch.setattr(game.reading.unpacking, "_CHUNK", size)
        escaped = edited("Game.0.name.text", name)
        for data in (escaped, json.dumps(json.loads(escaped), ensure_ascii=False).encode("utf-16")):
            assert game.read(data).rows[0].name.text == name


def test_discord_ids_survive_a_tool_that_holds_every_number_as_a_float():
    found = game.read(V1)
    document = json.loads(game.write(found, whole=True), parse_int=lambda digits: int(float(digits)))
    again = game.read(json.dumps(document).encode())
    people = [[row.user_id for row in archive.rows if isinstance(row, Seat)] for archive in (found, again)]
    assert people[0] == people[1]
    assert 100_000_000_000_000_001 in people[1]


def test_only_a_version_1_file_may_lack_a_section_that_was_added_since():
    assert "Presence" not in json.loads(V1)
    assert game.read(V1).rows
    with pytest.raises(BadInput, match="Presence section is missing"):
        game.read(edited("version", 2))


def test_a_sorted_file_from_a_newer_version_is_called_that_though_its_version_comes_last():
    newer = edited("version", game.VERSION + 1, sort_keys=True).replace(b"GameCreated", b"GameDreamt")
    with pytest.raises(BadInput, match="from a newer Twistkeeper"):
        game.read(newer)


def test_an_import_draws_once_for_all_its_ids_so_that_other_games_are_answered_meanwhile(monkeypatch):
    draw = Mock(wraps=secrets.token_bytes)
    monkeypatch.setattr(secrets, "token_bytes", draw)
    game.read(V1)
    assert draw.call_count == 1


def test_each_import_has_ids_of_its_own_that_look_like_any_other():
    ids = [action.id for _ in range(2) for action in game.read(V1).actions]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch("[0-9a-f]{12}", action_id) for action_id in ids)
