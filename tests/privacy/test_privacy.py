import gzip
import json
from datetime import UTC, datetime
from functools import partial

import pytest

from engine.formats import game as game_format
from engine.formats.game.layout import VERSION
from engine.store import drafts
from tests.support.sheets import CAST, npc, sheet


async def played(table):
    await table.gm.imports(CAST, "npc")
    await table.alice.does("theme", theme="Wonder", description="Aurora", level="minor")
    await table.bob.does("take-complication", level="trivial", description="Hiccups")
    return await table.alice.does(
        "conflict", against="Warden", goal="Parole", core_value="Order", profession="Diplomat", capability="Meta"
    )


async def resolve_for_the_warden(gm, card):
    form = await gm.click(card, "Resolve")
    await gm.submit(form, **{key: ("Order", "Police", "Meta") for key in form.fields if key.startswith("picks")})


async def test_the_gms_export_restores_the_game_beside_the_original(table):
    await played(table)
    exported = await table.gm("game export")
    name, data = await exported.file()
    assert (name, exported.private, json.loads(data)["version"]) == ("tides.json", True, VERSION)
    assert "already a game here" in await table.gm("game import", file=(name, data))
    copy = table.guild.create_text_channel("copy")
    await table.gm.at(copy).does("game import", file=(name, data))
    for command in ("status", "effects", "npc list", "session recap"):
        assert (await table.gm.at(copy)(command)).text == (await table.gm(command)).text
    assert "can't be undone" in await table.bob.at(copy)("undo")
    await table.alice.at(copy).does("theme", theme="Wonder", description="More", level="minor")
    assert (await table.alice.twists(), await table.alice.at(copy).twists()) == (5, 2)
    card = await table.gm.at(copy).call_up("Warden")
    await resolve_for_the_warden(table.gm.at(copy), card)
    assert "Resolved" in card


async def test_a_game_too_big_for_one_upload_is_compressed(table, monkeypatch):
    await played(table)
    monkeypatch.setattr(game_format, "FILE_BYTES", 5_000)
    name, data = await (await table.gm("game export")).file()
    assert name == "tides.json.gz"
    assert len(gzip.decompress(data)) > 5_000
    copy = table.guild.create_text_channel("copy")
    await table.bob.at(copy).does("game import", file=(name, data))
    assert "3 NPCs" in await table.bob.at(copy)("npc list"), "whoever imports it is a GM"


async def test_a_bad_file_is_refused_by_its_cause_and_nothing_is_written(table):
    await played(table)
    _, good = await (await table.gm("game export")).file()
    _, players = await (await table.alice("game export")).file()
    assert b"Aurora" in players
    empty = table.gm.at(table.guild.create_text_channel("empty"))
    for data, cause in (
        (good[:2_000], "cut short"),
        (good.replace(b'"twists": 5', b'"twists": 9'), "don't match the log"),
        (good.replace(b'"version": %d' % VERSION, b'"version": %d' % (VERSION + 1)), "newer"),
        (b'{"hello": 1}', "isn't a Twistkeeper game"),
        (players, "player's export"),
    ):
        refusal = await empty("game import", file=("game.json", data))
        assert refusal.refused
        assert cause in refusal
    assert list(await empty.suggestions("game link", "game")) == ["Tides"]


async def test_anyone_downloads_their_own_data(table):
    await played(table)
    about = await table.alice("privacy")
    assert "1 game: Tides" in about
    _, data = await (await table.alice.click(about, "Download mine")).file()
    (game,) = json.loads(data)["games"]
    assert {"Aurora", "Parole"} <= set(game["texts"])
    assert game["sheets"][0].startswith("Name: Ada Voss")
    assert b"Hiccups" not in data


async def erase(person):
    return await person.click(await person.click(await person("privacy"), "Erase mine"), "Erase")


async def test_after_an_erasure_nothing_of_theirs_is_left_and_the_others_play_on(table):
    card = await played(table)
    assert "erased from 1 game" in await erase(table.alice)
    stored = repr(await table.stored())
    for trace in (str(table.alice.member.id), "alice", "Ada", "Aurora", "Parole", "Scenic", "Diplomat", "Curiosity"):
        assert trace not in stored
    assert "Nothing of yours" in await table.alice("privacy")
    await resolve_for_the_warden(table.gm, card)
    assert "Resolved" in card
    assert (await table.bob("theme", theme="Action", description="On we go", level="minor")).twists == 6
    recap = await table.gm("session end")
    assert any([b"Hiccups" in await attachment.read() for attachment in recap.message.attachments])


async def test_when_the_only_gm_erases_a_player_takes_over_and_the_last_one_out_ends_the_game(table):
    await played(table)
    await erase(table.gm)
    assert "alice is now the GM" in await table.bob("log")
    assert "Zoë" not in await table.alice.does("npc list")
    await erase(table.alice)
    await erase(table.bob)
    assert "no game here" in await table.bob("status")


async def test_an_erasure_reaches_what_they_typed_into_someone_elses_sheet_and_no_further(table):
    theirs = sheet("Bo Reyes", more="Notes: Owes the Baron").replace("Soldier", "Smuggler").replace("Letters", "Duels")
    await table.gm.submit(await table.gm("character edit", character="Bo"), sheet=theirs)
    await table.bob.submit(await table.bob("character edit"), sheet=f"{theirs} dearly\nNotes: Likes tea")
    await table.bob.does("theme", theme="Romance", description="A rose", level="minor")
    await table.bob.does("conflict", against="3 2 4", core_value="Loyalty", profession="Smuggler", capability="Meta")
    assert b"Smuggler" in (await (await table.gm.click(await table.gm("privacy"), "Download mine")).file())[1]
    copy = table.guild.create_text_channel("copy")
    await table.gm.at(copy).does("game import", file=await (await table.gm("game export")).file())
    assert "erased from 2 games" in await erase(table.gm)
    for channel in (table.channel, copy):
        stored = repr(await table.stored(channel))
        assert not [trace for trace in ("Baron", "Smuggler", "Duels") if trace in stored]
        assert "A rose" in stored
        shown = await table.bob.at(channel)("character show")
        assert all(kept in shown for kept in ("Bo Reyes", "Profession A 3", "Romance", "Brawls", "Likes tea"))
    await table.bob.does("theme", theme="Romance", description="Another", level="minor")


@pytest.mark.one_database
async def test_an_erasure_reaches_what_they_typed_into_another_gms_npc(table):
    await table.gm.does("game add-gm", user=table.alice)
    await table.gm.imports(npc("Warden", more="Notes: Takes bribes"), "npc")
    await table.alice.submit(
        await table.alice("npc edit", npc="Warden"), sheet=npc("Kestrel", more="Notes: Takes bribes\nNotes: Hums")
    )
    await erase(table.alice)
    stored = repr(await table.stored())
    assert ("Kestrel" in stored, "Hums" in stored, "Takes bribes" in stored) == (False, False, True)


@pytest.mark.one_database
async def test_the_owners_erasure_still_reaches_a_sheet_that_the_gm_typed_for_them(table):
    carol = table.person("carol")
    await table.gm.imports(sheet("Cyrene"), player=carol)
    await carol.does("theme", theme="Action", description="Leap", level="minor")
    await erase(carol)
    assert "Cyrene" not in repr(await table.stored())


async def test_someone_with_no_seat_sees_takes_and_erases_their_drafts(table):
    carol = table.person("carol")
    for person, text in ((carol, "Name: Cyrene"), (table.alice, "Name: Other")):
        await table.database.write(
            partial(drafts.put, user_id=person.member.id, draft_id="d", text=text, now=datetime.now(UTC))
        )
    about = await carol("privacy")
    assert "1 unfinished draft" in about
    assert json.loads((await (await carol.click(about, "Download mine")).file())[1])["drafts"] == ["Name: Cyrene"]
    assert "drafts are erased" in await erase(carol)
    assert "Nothing of yours" in await carol("privacy")
    assert "1 unfinished draft" in await table.alice("privacy")
