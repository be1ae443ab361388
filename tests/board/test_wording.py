"""What a first-time player reads on the board, in **Me** and on the cards that those lead to."""

import pytest

from tests.conflicts.fights import duel
from tests.notices.phones import told
from tests.support.sheets import sheet

pytestmark = pytest.mark.one_database


async def test_a_number_of_twists_has_its_unit(table):
    assert "8/10 Twists" in await table.gm("status")
    offer = await table.gm("gm bad-luck", character="Ada", level="minor", description="Rain")
    assert "= +1 Twist" in offer
    assert "= +1 Twist" in await table.alice("twists")
    assert "a Moderate Effect, 5 Twists" in await table.gm("gm cutscene", character="Ada", hazard="Vacuum")


async def test_me_says_what_taking_a_complication_willingly_means(table):
    await table.alice.does("take-complication", level="minor", description="A limp")
    assert "🍳 Your own Twists can't soften it" in await table.alice("twists")


async def test_a_form_says_how_bound_twists_can_be_spent(table):
    carol = await table.player("carol", sheet("Cy", "Biotech 4, Cognitech 4", more="Bonus Twists: Action"))
    form = await carol.click(await carol("twists"), "Theme")
    assert "2 of your Twists can be spent only through Action." in str(form.result.modal)


async def test_nobody_is_told_to_speak_aloud_by_post(table):
    await table.gm.does("game settings", pace="by-post")
    assert "No goal yet\n" in await duel(table)


async def test_the_receipt_for_settings_has_only_those_that_were_given(table):
    assert "theme-complications" not in await table.gm("game settings", pace="by-post")
    both = await table.gm("game settings", pings=False, theme_complications="npcs")
    await table.gm.does("scene")
    assert "Pings are off\ntheme-complications: npcs" in both


async def test_a_ready_made_character_is_not_called_by_a_title(table):
    assert {"See Halloran", "See Ketterick", "See Suvi"} < set((await table.bob("character pick")).labels)


async def test_no_verb_has_to_agree_with_an_opponents_name(table):
    await duel(table, "Dock Wardens")
    assert told(table)[-1] == "@gina, choose an approach for Dock Wardens against Ada Voss."
