"""NPCs with only a name, the GM's own labels, and what an import or an edit would drop."""

import pytest

from tests.support.sheets import npc

QUILL = "Name: Quill\nFaction: Wardens\nWants: The ledger\n"


async def test_an_npc_with_only_a_name_keeps_its_labels_through_the_form_and_every_export(table):
    gm = table.gm
    form = await gm("npc create")
    typed = form.fields["sheet"]["value"].replace("Name:", "Name: Quill").replace("Faction:", "Faction: Wardens")
    assert "No scores" in await gm.submit(form, sheet=typed.replace("Wants:", "Wants: The ledger"))
    assert "**Faction:** Wardens\n**Wants:** The ledger" in (await gm("npc show", npc="Quill")).raw
    assert (await gm("npc edit", npc="Quill")).fields["sheet"]["value"].strip() == QUILL.strip()
    for command, options in [("game", {}), *(("npc", {"format": format}) for format in ("text", "csv", "xlsx"))]:
        elsewhere = gm.at(table.guild.create_text_channel("copy"))
        if command == "npc":
            await elsewhere.does("game create", name=options["format"])
        await elsewhere.does(f"{command} import", file=await (await gm(f"{command} export", **options)).file())
        assert (await (await elsewhere("npc export")).file())[1].decode() == QUILL


@pytest.mark.one_database
async def test_the_reply_names_each_npc_that_came_without_scores(table):
    reply = await table.gm.imports("Name,Biotech\nDock 4,\nGuard,2\nQuill,\nTotal,2", "npc")
    assert ("3 NPCs added" in reply, "Without scores: Dock 4 and Quill." in reply) == (True, True)
    assert "“Total” looks like a row of totals" in reply


@pytest.mark.one_database
async def test_nothing_is_worked_out_for_an_npc_without_scores(table):
    await table.gm.imports(QUILL, "npc")
    assert "Quill has no scores yet" in await table.alice("read", target="Quill")
    for person, options in ((table.alice, {}), (table.gm, {"character": "Ada"})):
        preview = await person("conflict", against="Quill", preview=True, **options)
        assert (preview.private, "scores" in preview, "suffers" in preview) == (True, True, False), preview
    assert not (await table.alice("conflict", against="Quill")).private


@pytest.mark.one_database
@pytest.mark.parametrize(("answer", "kept"), [("Keep those", True), ("Remove them", False)])
async def test_a_file_that_leaves_out_an_npcs_scores_asks_whether_to_keep_them(table, answer, kept):
    await table.gm.imports(npc("Quill", more="Hidden: yes"), "npc")
    asked = await table.gm.imports(QUILL, "npc")
    assert "The file leaves out Quill's Capabilities" in asked
    await table.gm.click(asked, answer)
    shown = await table.gm("npc show", npc="Quill")
    assert ("Metatech 4" in shown, "Wardens" in shown, "Hidden NPC" in shown) == (kept, True, True)


@pytest.mark.one_database
async def test_an_npcs_competitive_advantage_is_checked_follows_a_respelling_and_is_not_lost_unasked(table):
    gm = table.gm
    slip = await gm.imports(npc("Shade", professions="Spy 2", more="Competitive Advantage: Spi"), "npc")
    assert "Did you mean Spy?" in slip
    await gm.imports(npc("Shade", professions="Spy 2", more="Competitive Advantage: Spy"), "npc")
    asked = await gm.imports(npc("Shade", professions="Cook 2", more="Competitive Advantage: Spy"), "npc")
    assert "would lose the Competitive Advantage in Spy" in asked
    respelt = await gm.imports(npc("Shade", professions="Spye 2", more="Competitive Advantage: Spy"), "npc")
    assert "Competitive Advantage in Spye" in respelt


@pytest.mark.one_database
async def test_the_gm_is_told_that_only_hidden_keeps_a_new_name_from_the_players(table):
    form, warning = await table.gm("npc create"), "Players can see a name unless"
    assert form.result.modal["components"][0]["description"].endswith("Hidden is yes. Write scores as “Metatech 4”.")
    assert warning in await table.gm.submit(form, sheet="Name: Quill\nHidden: no")
    assert warning in await table.gm.imports("Name: Marrow\n\nName: Moth\nHidden: yes", "npc")
    assert warning not in await table.gm.imports("Name: Viper\nHidden: yes", "npc")
    offered = " ".join(await table.alice.suggestions("conflict", "against"))
    assert ("Quill" in offered, "Moth" in offered) == (True, False)
