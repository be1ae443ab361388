"""What each pinned release stored, posted and promised still works. `pin.py` makes the folders beside this file."""

import copy
import gzip
import json
import pkgutil
import re
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

import asyncpg
import pytest

from tests.releases import campaign, promised
from tests.releases.running import action_of, controls, started

HERE = Path(__file__).parent
pytestmark = pytest.mark.parametrize("release", sorted(path.parent.name for path in HERE.glob("*/engine.json")))


def pinned(release, name):
    return gzip.decompress((HERE / release / f"{name}.gz").read_bytes())


@pytest.fixture(params=["sqlite", "postgres"])
async def old_url(request, release, tmp_path):
    """The release's database, not yet upgraded."""
    if request.param == "sqlite":
        (tmp_path / "old.db").write_bytes(pinned(release, "sqlite.db"))
        return f"sqlite:///{tmp_path}/old.db"
    connection = await asyncpg.connect(url := request.getfixturevalue("postgres").new_database())
    await connection.execute(pinned(release, "postgres.sql").decode())
    await connection.close()
    return url


@asynccontextmanager
async def today(release, url, folder):
    async with started(HERE.parents[1], url, folder, json.loads(pinned(release, "discord.json"))["world"]) as running:
        yield running
        running.assert_no_fault()


async def test_the_database_opens_whole_and_every_button_and_form_does_what_it_did(release, old_url, tmp_path):
    async with today(release, old_url, tmp_path) as running:
        await running.keep()
        await assert_whole(running, pinned(release, "export.json"))
        differences = []
        for press in json.loads(pinned(release, "discord.json"))["presses"]:
            result = await running.discord.replay(press, quiet=0)
            outcome = await running.outcome(result)
            # What was refused may since have become possible.
            if (outcome != press["outcome"] and not press["outcome"]["refused"]) or "know that button" in result.text:
                differences.append((press["data"]["custom_id"], press["outcome"], outcome, result.text))
            await running.go_back()
        assert differences == []
        await typing_is_kept(running)
        await play_on(running)


async def test_the_export_imports_whole_and_plays_on(release, database_url, tmp_path):
    async with today(release, database_url, tmp_path) as running:
        gm = campaign.Player(running.discord, running.discord.admin)
        await gm("game import", {"file": ("tides.json", exported := pinned(release, "export.json"))})
        await assert_whole(running, exported)
        await play_on(running)


def strings(node):
    """Every text in a record but its ids, which an import may draw afresh, and its moments."""
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from strings(inner)
    elif isinstance(node, str) and not re.fullmatch(r"[0-9a-f]{12,}|\d{4}-\d\d-\d\dT.*", node):
        yield node


async def assert_whole(running, exported):
    """Today's export has every record that the release's had, with every word of its rows."""
    discord = running.discord
    before, now = json.loads(exported), json.loads(await campaign.export(campaign.Player(discord, discord.admin)))
    now["Action"] = now["Action"][: len(before["Action"])]
    for kind, records in before.items():
        if isinstance(records, list):
            assert len(now[kind]) == len(records) > 0, kind
            assert kind == "Action" or not Counter(strings(records)) - Counter(strings(now[kind])), kind
    for kind, field in (("Purse", "twists"), ("Reserve", "spent"), ("Plot", "twists"), ("Contribution", "paid")):
        assert sorted(row[field] for row in now[kind]) == sorted(row[field] for row in before[kind])
    seated = await running.query("SELECT user_id FROM seat WHERE user_id IS NOT NULL")
    assert {user_id for (user_id,) in seated} == {int(seat["user_id"]) for seat in before["Seat"] if seat["user_id"]}


async def typing_is_kept(running):
    """Some messages hold what was typed, for their button to read back."""
    discord = running.discord

    async def press(action, user):
        message, control = next(
            (message, control)
            for message in discord.messages.values()
            for control in controls(message)
            if action_of(control) == action
        )
        return await discord.click(copy.deepcopy(message), custom_id=control["custom_id"], user=user)

    form = await press("pc.new", discord.user)
    assert campaign.REFUSED_SHEET in [field.get("value") for field in controls(form.modal)]
    await press("session", discord.admin)
    assert campaign.NEXT_TITLE in str(await running.query("SELECT title FROM session WHERE ended_at IS NULL"))
    await running.go_back()


async def play_on(running):
    discord = running.discord
    gm, alice = (campaign.Player(discord, user) for user in (discord.admin, discord.user))
    for command in ("status", "effects", "log", "plot list"):
        await gm(command)
    assert "A loose chair" in (await alice("log", {"search": "loose", "character": "Bo"})).text
    await gm("session recap", {"number": 1})
    await gm.click(await gm("session end"), "End it anyway")
    await gm("session start")
    await alice("plot-immunity", {"hazard": "Vacuum", "through": "Nanotech"})
    await alice("take-complication", {"level": "moderate", "description": "Locked in"})
    await alice("undo")
    hers = f"SELECT id FROM seat WHERE user_id = {alice.user['id']}"
    assert await running.query(f"SELECT twists FROM purse WHERE session = 3 AND seat_id = ({hers})") == [[3]]


def test_the_engine_keeps_its_promised_names_and_arguments(release):
    breaches = {}
    for path, arguments in json.loads((HERE / release / "engine.json").read_text()).items():
        try:
            value = pkgutil.resolve_name(path)
        except (ImportError, AttributeError):
            breaches[path] = "it is gone"
            continue
        if arguments is not None and (why := promised.breach(arguments, value)):
            breaches[path] = why
    assert breaches == {}
