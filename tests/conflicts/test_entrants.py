"""Who takes part, from what was typed. The cases are model-labelled."""

import pytest

from engine.records.conflicts import Conflict
from tests.conflicts.fights import ADAS, BOS
from tests.support.sheets import npc

pytestmark = pytest.mark.one_database
CAST = "\n".join(
    [
        npc("Dock Wardens"),
        npc("Ambassador Oru"),
        npc("47 Ronin"),
        *(npc(name, more="Hidden: yes") for name in ("The Understudy", "Admiral Sorrel")),
    ]
)


@pytest.fixture
async def gm(table):
    await table.gm.imports(CAST, "npc")
    return table.gm


async def public(table):
    return "\n".join(seen.text for seen in (*table.posted(), await table.bob("log")))


async def test_a_crowd_is_read_on_either_side_and_with_no_game(table, gm):
    card = await gm("conflict", against="party", character="40 rioters 2 1 2")
    for player, picks in ((table.alice, ADAS), (table.bob, BOS)):
        await player.fill(card, "Approach", **picks)
    assert "Rioters ×40 · 14" in card
    for typed, shown in (
        ("1,000 rioters 2 1 2, Dog 1 1 1", "Rioters ×1,000"),
        ("Rioters x40 2 1 2", "Rioters ×40"),
        ("12 dock wardens", "Dock Wardens ×12"),
        ("47 Ronin", "47 Ronin\n"),
        ("Oru", "Ambassador Oru"),
    ):
        assert shown in await gm("conflict", against=typed, character="Ada")
    elsewhere = gm.at(table.guild.create_text_channel("elsewhere"))
    assert "(2 + 1 + 4 teamwork) × 2 = 14" in await elsewhere("conflict", against="40 rioters 2 1 2", character="3 2 4")
    assert "Leave the number out" in await table.alice("conflict", against="12 Dock Wardens")
    assert "Bo Reyes is one character" in await gm("conflict", against="3 Bo", character="Ada")


async def test_character_takes_the_party_and_lists(table, gm):
    party = await gm("conflict", against="Dock Wardens", character="party")
    assert "🔵 Ada Voss\n🔵 Bo Reyes\n🟧 Dock Wardens" in party
    both = await gm("conflict", against="Bo", character="Ambassador Oru, Dock Wardens")
    assert "🔵 Bo Reyes\n🟧 Ambassador Oru\n🟧 Dock Wardens" in both
    assert "🔵 Bo Reyes\n🔵 Ada Voss" in await table.bob("conflict", against="Dock Wardens", character="party")
    assert (await table.bob("conflict", against="Ada", character="Bo, Dock Wardens")).refused


async def test_a_misspelt_party_is_asked_about(table, gm):
    before = await table.stored()
    for typed in ("prty", "teh party", "Partyy"):
        question = await gm("conflict", against=typed, character="Dock Wardens")
        assert question.private
        assert "Did you mean the party?" in question
    assert await table.stored() == before
    assert "🔵 Ada Voss\n🔵 Bo Reyes\n🟧 Dock Wardens" in await gm.click(question, "The party")
    assert "🟧 prty" in await gm.click(await gm("conflict", against="prty", character="Ada"), "Someone new")
    for typed in ("Marty", "Boarding party"):
        assert f"🟧 {typed}" in await gm("conflict", against=typed, character="Ada")


async def test_a_party_of_forty_is_asked_about(table, gm):
    before = await table.stored()
    slip = {"against": "party", "character": "Rioters 2 1 2", "their_group": 40}
    question = await gm("conflict", **slip)
    assert question.private
    assert "Is the party really 40?" in question
    assert await table.stored() == before
    button = question.button("Their opponents are 40")
    await table.restart()
    assert "Rioters ×40" in await gm.click(question, "Their opponents are 40")
    assert "answered already" in await gm.click_old(button)
    assert "Ada Voss ×39" in await gm.click(await gm("conflict", **slip), "The party is 40")


async def test_a_hidden_npc_with_scores_is_still_someone(table, gm):
    card = (await gm("conflict", against="Ada", character="The Understudy 4 3 5")).followup()
    await table.alice.fill(card, "Approach", **ADAS)
    assert "Someone · 35" in card
    assert "Understudy" not in await public(table)


async def test_a_near_miss_of_a_hidden_name_is_asked_about_in_private(table, gm):
    for typed in ("Adm. Sorrel", "Sorel", "Sorrel 3 2 4", "Oru, 6 of Sorrel's guards 2 1 2"):
        question = await gm("conflict", against="Ada", character=typed)
        assert question.private
        assert "Did you mean Admiral Sorrel?" in question
        assert "Someone" in (await gm.click(question, "Admiral Sorrel")).followup()
    assert "Sor" not in await public(table)
    assert "🟧 Sorel" in await gm.click(await gm("conflict", against="Ada", character="Sorel"), "Someone new")
    assert not any("new opponent" in label for label in await gm.suggestions("conflict", "against", "Sorr"))


async def test_no_other_slip_posts_a_hidden_name(table, gm):
    card = (await gm("conflict", against="Ada", character="Admiral Sorrel 3 2 4")).followup()
    await table.alice.fill(card, "Approach", **ADAS)
    form = await gm.click(card, "Resolve")
    assert "Admiral Sorrel" in str(form.result.modal), "the GM sees real names"
    question = await gm.submit(form, narration="Sorrel slips away.")
    assert "may give away Admiral Sorrel" in question
    assert (await gm.click(question, "Fix")).fields["narration"]["value"] == "Sorrel slips away."
    await gm.fill(question, "Fix", narration="The figure slips away.")
    await gm.submit(form := await gm.click(card, "Describe"), **dict.fromkeys(form.fields, "Winded"))
    assert (
        await gm("gm effect", character="Ada, Admiral Sorrel", level="minor", kind="advantage", description="x")
    ).refused
    await gm.does("session end")
    assert (await gm("conflict", against="Admiral Sorrel 3 2 4", character="1 1 1")).private
    assert "Sorrel" not in await public(table)


async def test_only_a_deliberate_act_reveals(table, gm):
    await gm.submit(await gm("npc edit", npc="Admiral"), sheet=npc("Admiral Sorrel", "Metatech 5"))
    await gm.imports(npc("The Understudy", "Biotech 1"), "npc")
    assert (await gm("npc list")).text.count("hidden") == 2
    assert "Sorrel" not in await public(table)
    await gm.submit(await gm("npc edit", npc="Admiral"), sheet=npc("Admiral Sorrel", more="Hidden: no"))
    assert "Admiral Sorrel is revealed" in await public(table)


async def test_the_options_that_a_table_uses_come_first_and_a_title_is_kept(table, gm):
    options = [option.display_name for option in table.env.bot.tree.get_command("conflict").parameters]
    assert (options[:4], len(options)) == (["against", "goal", "title", "character"], 19)
    await table.alice.does("conflict", against="Guard 3 2 4", title="The raid on Dock Nine")
    stored = await table.stored()
    (conflict,) = (row for row in stored.rows if isinstance(row, Conflict))
    assert str(conflict.title) == str(stored.actions[-1].event.title) == "The raid on Dock Nine"
    assert "may give away Admiral Sorrel" in await gm("conflict", against="Ada", character="Oru", title="Sorrel's trap")


async def test_hidden_npcs_alone_are_answered_in_private(table, gm):
    before = [seen.text for seen in (*table.posted(), await table.alice("log"))]
    card = await gm.does("conflict", against="Sorrel", character="The Understudy 3 2 4", title="The quiet coup")
    assert (card.private, len(card.messages)) == (True, 1)
    assert "Admiral Sorrel" in card
    assert [seen.text for seen in (*table.posted(), await table.alice("log"))] == before
