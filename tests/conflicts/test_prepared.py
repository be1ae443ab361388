"""Prepared conflicts: kept from a preview, in secret, and opened later."""

import pytest

from bot.cogs.conflicts.prepared_buttons import PREPARED
from engine.records.conflicts import Conflict
from engine.records.prepared_conflicts import PREPARED_CONFLICTS, PreparedConflict
from tests.conflicts.fights import ADAS, WARDENS
from tests.support.sheets import npc, sheet

RAID = {"title": "The raid on Dock Nine", "goal": "Seize the ledger"}
CAST = npc("Dock Wardens") + "\n" + npc("Admiral Sorrel", more="Hidden: yes")
LIST = {"custom_id": str(PREPARED.custom_id)}
one_database = pytest.mark.one_database


@pytest.fixture
async def gm(table):
    await table.gm.imports(CAST, "npc")
    return table.gm


async def keep(gm, **options):
    """The receipt, which has the button for the list."""
    kept = await gm.click(await gm.does("conflict", preview=True, **options), "Keep for later")
    assert not kept.refused, kept
    return kept


async def open_first(gm, receipt):
    return await gm.click(await gm.click(receipt, "Prepared"), "Open")


async def rows(table, kind, channel=None):
    return sorted(
        (row for row in (await table.stored(channel)).rows if isinstance(row, kind)), key=lambda row: row.turn
    )


async def test_it_opens_against_whoever_is_there_with_the_sheets_as_they_are_then_and_again(table, gm):
    await gm.does("session end")
    kept = await keep(gm, against="12 Dock Wardens, Dog 1 1 2", their_adjust=1, **WARDENS, **RAID)
    assert kept.private
    await table.restart()
    listed = await gm.click(kept, "Prepared")
    assert "The raid on Dock Nine\nDock Wardens ×12\nDog\n🎯 Seize the ledger" in listed
    assert "Open" not in listed.labels
    await table.player("carol", sheet("Cy"))
    await gm.imports(npc("Dock Wardens", "Metatech 5", more="Infrastructure: 1"), "npc")
    await gm.does("session start")
    card = (await gm.click(listed, "Open")).followup()
    assert not card.private
    assert all(part in card for part in ("Ada Voss", "Cy", "Dock Wardens ×12", "Seize the ledger"))
    (conflict,) = await rows(table, Conflict)
    *party, wardens, dog = conflict.participants
    assert (len(party), str(conflict.title), str(dog.name)) == (3, RAID["title"], "Dog")
    assert (wardens.approach.capability.score, wardens.modifiers.adjust, wardens.modifiers.infrastructure) == (5, 1, 1)
    assert [member.modifiers.adjust for member in party] == [0, 0, 0]
    side_scene = gm.at(await table.thread(table.channel))
    await side_scene.does("scene", who="Bo", title="Elsewhere")
    again = (await side_scene.click(await side_scene.click_old(LIST), "Open")).followup()
    assert [name in again for name in ("Ada Voss", "Bo Reyes", "Dock Wardens")] == [False, True, True]


@one_database
async def test_the_party_keeps_its_goal_its_modifiers_and_its_allies(table, gm):
    kept = await keep(gm, against="Thug", character="Ada, Dock Wardens", goal="Get out", team="me", subtle="me")
    await open_first(gm, kept)
    (conflict,) = await rows(table, Conflict)
    ours = conflict.side(0)
    assert [(member.team, member.modifiers.subtle) for member in ours] == [(True, True)] * 3
    assert (str(ours[0].goal), conflict.side(1)[0].goal) == ("Get out", None)


@one_database
async def test_a_gm_prepares_before_anyone_has_a_character(server):
    await server.gm.does("game create", name="Tides")
    preview = await server.gm.does("conflict", against="Thug, 40 rioters 2 1 2", group=3, team="both")
    assert "No scores yet for Thug" in preview
    kept = await server.gm.click(preview, "Keep for later")
    await server.gm.does("session start")
    assert "Nobody has a character yet" in await open_first(server.gm, kept)


@one_database
async def test_only_a_gms_preview_of_players_against_others_can_be_kept(table, gm):
    assert (await table.alice("conflict", against="Thug 3 2 4", preview=True)).labels == []
    assert (await gm("conflict", against="Ada", character="Bo", preview=True)).labels == []
    assert "Name who takes them on" in await gm("conflict", against="party", preview=True)
    preview = await gm("conflict", against="party", character="Dock Wardens", preview=True)
    button = preview.button("Keep for later")
    await gm.click(preview, "Keep for later")
    assert "kept already" in await gm.click_old(button)
    assert "lapsed" in await gm.click_old({"custom_id": "prep.keep#000000000000"})


async def test_it_is_secret_and_is_searched_undone_exported_and_erased(table, gm):
    other = table.person("hal")
    await gm.does("game add-gm", user=other)
    await keep(other, against="Smuggler 3 2 4, Admiral Sorrel", **RAID)
    _, players_export = await (await table.alice("game export")).file()
    told = [seen.text for seen in (*table.posted(), await table.alice("log"), await table.alice("session recap"))]
    for secret in ("Dock Nine", "ledger", "Smuggler"):
        assert secret not in "\n".join(told) + players_export.decode()
        assert "Kept for later" in await gm("log", search=secret)
    copy = table.guild.create_text_channel("copy")
    await gm.at(copy).does("game import", file=await (await gm("game export")).file())
    listed = await gm.at(copy).click_old(LIST)
    assert "Smuggler\nAdmiral Sorrel\n" in listed
    discarded = await gm.at(copy).choose(listed, "Discard", "Dock Nine")
    assert "None are left" in listed
    await gm.at(copy).click(discarded, "Undo")
    assert "Someone" in (await gm.at(copy).click(listed, "Open")).followup()
    await gm.click(await gm.click_old(LIST), "Open")
    await other.click(await other.click(await other("privacy"), "Erase mine"), "Erase")
    (row,) = await rows(table, PreparedConflict)
    assert {str(row.title), str(row.opponents.goal), str(row.opponents.fighters[0].who)} == {"(erased)"}
    left = repr(await table.stored())
    assert [word for word in ("Dock Nine", "ledger", "Smuggler") if word in left] == [], "though another GM opened it"


@one_database
async def test_a_hidden_name_in_its_words_is_asked_about_and_can_be_reworded(table, gm):
    listed = await gm.click(await keep(gm, against="Admiral Sorrel", title="Sorrel's trap", goal="Win"), "Prepared")
    assert "may give away Admiral Sorrel" in await gm.click(listed, "Open")
    assert await rows(table, Conflict) == []
    await gm.submit(await gm.choose(listed, "Reword", "trap"), title="The trap", their_goal="")
    opened = await gm.click(listed, "Open")
    assert "sees Admiral Sorrel only as “Someone”" in opened
    assert "Win" not in opened.followup()
    assert "Sorrel" not in "\n".join(seen.text for seen in (*table.posted(), await table.bob("log")))


@one_database
async def test_a_deleted_npc_is_asked_about_and_a_new_one_of_that_name_takes_over(table, gm):
    kept = await keep(gm, against="Admiral Sorrel, Dock Wardens", **WARDENS)
    for name in ("Admiral Sorrel", "Dock Wardens"):
        await gm.does("npc delete", npc=name)
    listed = await gm.click(kept, "Prepared")
    assert "Admiral Sorrel (deleted)" in listed
    question = await gm.click(await gm.click(listed, "Open"), "Leave them out")
    assert question.labels == ["Use a nameless stand-in"], "somebody has to be left"
    assert "Opponent" in (await gm.click(question, "Use a nameless stand-in")).followup()
    await table.alice.fill(table.posted()[-1], "Approach", **ADAS)
    await gm.imports(npc("Admiral Sorrel", values="Glory 5", more="Hidden: yes") + "\n" + npc("Dock Wardens"), "npc")
    await gm.click(listed, "Open")
    approach = (await rows(table, Conflict))[-1].side(1)[0].approach
    assert (approach.core_value, str(approach.profession.name)) == (None, "Police"), "Order has left the sheet"


@one_database
async def test_a_button_that_is_out_of_date_says_why(table, gm):
    listed = await gm.click(await keep(gm, against="Thug 3 2 4"), "Prepared")
    button = listed.button("Open")
    await gm.does("session end")
    assert "stays prepared" in await gm.click_old(button)
    await gm.choose(listed, "Discard", "Thug")
    assert "has been discarded" in await gm.click_old(button)


@one_database
async def test_any_of_a_long_list_opens_from_its_first_page_and_there_is_a_ceiling(table, gm, monkeypatch):
    monkeypatch.setattr(PREPARED_CONFLICTS, "most", 7)
    for letter in "ABCDEFG":
        kept = await keep(gm, against="Thug 3 2 4", title=f"Plan {letter}")
    refusal = await gm.click(await gm("conflict", against="Thug 3 2 4", preview=True), "Keep for later")
    assert "limit of 7 prepared conflicts" in refusal
    listed = await gm.click(kept, "Prepared")
    assert ("Page 1 of 2" in listed, "Plan A" in listed) == (True, False)
    await gm.choose(listed, "Open any", "Plan A")
    assert str((await rows(table, Conflict))[0].title) == "Plan A"


@one_database
async def test_an_npc_with_only_a_name_is_previewed_and_kept(table, gm):
    assert not (await gm.imports("Name: Quill", "npc")).refused
    preview = await gm.does("conflict", against="Quill", preview=True)
    assert "No scores yet for Quill" in preview
    assert "No scores yet for Quill" in await table.alice.does("conflict", against="Quill", preview=True)
    assert "Quill" in (await open_first(gm, await gm.click(preview, "Keep for later"))).followup()
    first_scores = {"core_value": "Greed 3", "profession": "Clerk 2", "capability": "Metatech 4"}
    listed = await gm.click(await keep(gm, against="Quill", **first_scores), "Prepared")
    await gm.click_old(listed.button("Open"))
    assert "Greed 3" in await gm("npc show", npc="Quill")


@one_database
async def test_it_opens_in_three_interactions_from_the_board_and_only_a_gm_who_has_one_sees_the_button(table, gm):
    board = await gm("status")
    assert "Prepared" not in (await gm.click(board, "More")).labels
    await keep(gm, against="Dock Wardens", **RAID)
    assert "Prepared" not in (await table.alice.click(board, "More")).labels
    table.interactions = 0
    card = (await open_first(gm, await gm.click(board, "More"))).followup()
    assert (table.interactions, RAID["title"] in card) == (3, True)
