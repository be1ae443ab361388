from tests.support.moves import spend
from tests.support.sheets import npc


async def test_clear_minors_takes_only_the_minors_from_before_its_card(table):
    await spend(table.alice, description="Old")
    await spend(table.bob, "moderate", "Lasting", "Action")
    scene = await table.gm("scene")
    await spend(table.alice, description="New")
    assert "1 Effect cleared" in await table.gm.click(scene, "Clear Minors")
    assert [word in await table.bob("effects") for word in ("Old", "Lasting", "New")] == [False, True, True]
    recap = await table.gm("session end")
    assert "moved on" in await table.gm.click(scene, "Clear Minors")
    assert "New" in await table.gm.click(recap, "Clear Minors")


async def test_clearing_only_a_hidden_npcs_minors_and_undoing_it_shows_the_table_nothing(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    await table.gm.does("gm effect", character="Shade", level="minor", kind="advantage", description="Unseen")
    scene = await table.gm("scene")
    before = [one.raw for one in table.posted()]
    await table.gm.click(await table.gm.click(scene, "Clear Minors"), "Undo")
    assert [one.raw for one in table.posted()] == before


async def test_a_player_clears_only_their_own_advantages_and_the_gm_any(table):
    await spend(table.alice, description="Map")
    await spend(table.alice, description="Key")
    await table.alice.does("take-complication", level="minor", description="Limp")
    assert (await table.bob("effects")).labels == []
    mine = await table.alice("effects", character="Ada")
    assert [one["description"] for one in mine.controls[0]["options"]] == ["Map", "Key"]
    assert ("Taken willingly" in mine, "Theme of" in mine) == (True, False)
    single = await table.gm.choose(await table.gm("effects"), "Heal", "Advantage")
    assert "Theme of Ada Voss, via Wonder (Scenic Vistas)" in single
    await table.alice.choose(mine, "Clear", "Advantage")
    assert "2 Effects cleared" in await table.gm.click(await table.gm("effects", character="Ada"), "Clear all")
    await table.gm.does("undo")
    assert "2 Effects cleared" in await table.gm.choose(await table.gm("effects"), "Clear", "Advantage", "Complication")
