import re

from tests.support.moves import spend
from tests.support.sheets import npc


async def test_undo_cannot_mint_twists(table):
    await spend(table.alice, "major")
    gained = await table.alice("take-complication", level="major", description="Caught")
    await table.alice.does("plot-immunity", hazard="fire", through="Wonder")
    refusal = await table.gm.click(gained, "Undo")
    assert refusal.refused
    assert "Plot Immunity" in refusal
    assert await table.alice.twists() == 1


async def test_a_gain_lost_to_the_cap_still_blocks_an_earlier_undo(table):
    gift = await table.gm("gm twists", character="Ada", amount=2)
    await table.alice.click(await table.alice("take-complication", level="major", description="Caught"), "Go ahead")
    assert (await table.gm.click(gift, "Undo")).refused


async def test_a_player_undoes_their_own_this_scene_and_the_gm_anything_all_session(table):
    adas = await spend(table.alice)
    await spend(table.bob, theme="Action")
    assert (await table.bob.click(adas, "Undo")).refused
    undo = adas.button("Undo")
    assert (await table.alice("undo")).twists == 8
    assert "already" in await table.alice.click_old(undo)
    log = (await table.bob("log", character="Ada")).text
    assert re.search(r"alice undoes an action\n.* ~~.*Ada Voss.*~~\nalice: 5 → 8/10", log), log
    assert "Theme used" not in log
    again = await spend(table.alice)
    await table.gm.does("scene")
    assert "earlier scene" in await table.alice("undo")
    assert (await table.gm.click(again, "Undo")).twists == 8
    assert ("(undone)" in again, again.labels) == (True, [])
    assert await table.bob.twists() == 6


async def test_a_mistaken_scene_or_session_end_is_undone_only_as_the_last_action(table):
    await spend(table.alice, "trivial")
    scene = await table.gm("scene")
    await spend(table.bob, theme="Action")
    assert "last action" in await table.gm.click(scene, "Undo")
    await table.gm.does("undo")
    await table.gm.does("undo")
    assert "free Effect used" in await table.alice("twists")
    await spend(table.alice)
    await table.gm.click(await table.gm("session end"), "Undo")
    assert await table.alice.twists() == 5


async def test_a_refused_undo_does_not_name_a_secret_action(table):
    await table.gm.imports(npc("Warden"), "npc")
    card = await table.alice("conflict", against="Warden", core_value="Order", profession="Diplomat", capability="Meta")
    await table.alice.click(await table.alice.click(card, "More"), "Cancel")
    await table.gm.does("npc delete", npc="Warden")
    refusal = await table.alice.click(card, "Undo")
    assert ("Something that the GM did" in refusal, "deleted" in refusal) == (True, False)


async def test_what_an_undo_reopened_is_told_in_words_that_stay_true(table):
    offer = await table.gm("gm bad-luck", character="Bo", level="minor", description="Rain")
    cutscene = await table.gm("gm cutscene", character="Bo", hazard="Flood")
    for card, answer, told in ((offer, "Accept", "reopened the offer"), (cutscene, "Accept fate", "put them back")):
        await table.bob.click(card, answer)
        receipt = await table.bob("undo")
        await table.bob.click(card, answer)
        assert told in receipt
