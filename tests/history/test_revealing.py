"""What the history says of a hidden NPC, before and after the reveal."""

import json

from engine.records.rows import Character
from tests.sessions.test_recap import markdown_of
from tests.support.sheets import npc

ADAS_WAY = {"core_value": "Order", "profession": "Diplomat", "capability": "Meta"}
THEIR_WAY = {"core_value": "Order", "profession": "Police", "capability": "Meta"}


async def fight(table, name):
    card = (await table.gm.does("conflict", character=name, against="Ada", **THEIR_WAY)).followup()
    await table.alice.fill(card, "Approach", **ADAS_WAY)
    assert not (await table.gm.fill(card, "Resolve")).refused
    return card


async def hidden_pair(table):
    await table.gm.imports(npc("Quill", more="Hidden: yes") + npc("Vesper", more="Hidden: yes"), "npc")
    cards = [await fight(table, name) for name in ("Quill", "Vesper")]
    ids = {row.name: row.id for row in (await table.stored()).rows if isinstance(row, Character)}
    return cards, ids


async def export(person):
    return (await (await person("game export")).file())[1].decode()


async def test_until_the_reveal_nothing_tells_a_player_who_someone_is(table):
    _, ids = await hidden_pair(table)
    download = await table.alice.click(await table.alice("privacy"), "Download mine")
    files = await export(table.alice) + (await download.file())[1].decode()
    assert [word for word in ("Quill", "Vesper", ids["Quill"], ids["Vesper"], "hidden_id") if word in files] == []
    opened = [
        entry["event"] for entry in json.loads(await export(table.alice))["Action"] if "ConflictOpened" in str(entry)
    ]
    assert (len(opened), opened[0]) == (2, opened[1])
    assert "No entry has" in await table.alice("log", search="quill")
    for typed in ("Quill", f"id:{ids['Quill']}"):
        assert (await table.alice("log", character=typed)).refused
    assert "Someone" in await table.gm("log", character="Quill")


async def test_after_the_reveal_the_history_has_the_name_and_no_other(table):
    (card, other_card), ids = await hidden_pair(table)
    await table.gm.click(await table.gm("npc show", npc="Quill"), "Reveal")
    assert ("Quill" in card, "Someone" in card, "Someone" in other_card) == (True, False, True)
    for found in (await table.alice("log", search="quill"), await table.alice("log", character="Quill")):
        assert ("Complication" in found and "Quill" in found, "Someone" in found) == (True, False)
    await table.gm.does("npc delete", npc="Quill")
    recap = await markdown_of(await table.alice("session recap"))
    for told in (recap, (await table.alice("effects")).text, await export(table.alice)):
        assert [word in told for word in ("Quill", "Someone", "Vesper", ids["Vesper"])] == [True, True, False, False]


async def test_a_reveal_by_a_sheet_names_them_too_in_an_imported_game(table):
    await hidden_pair(table)
    copy = table.guild.create_text_channel("copy")
    await table.gm.at(copy).does("game import", file=await (await table.gm("game export")).file())
    await table.gm.at(copy).imports(npc("Vesper", more="Hidden: no"), "npc")
    assert "Ada Voss vs Vesper" in await table.alice.at(copy)("log", search="vesper")
    assert "No entry has" in await table.alice("log", search="vesper")
