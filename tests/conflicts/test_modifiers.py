"""The scores and modifiers that go into a total, and who may change them."""

import pytest

from tests.conflicts.fights import ADAS, BOS, details
from tests.support.sheets import SHIP, npc, sheet


@pytest.mark.one_database
async def test_the_sheets_competitive_advantage_and_infrastructure_apply_by_themselves(table):
    ship = await table.player("carol", SHIP)
    card = await ship(
        "conflict", against="3 2 4", core_value="Exploration", profession="Explorer", capability="Stringtech"
    )
    assert "(5 + 3 + 1 Competitive Advantage + 4 Infrastructure) × 4 = 52" in card
    assert "Infrastructure softens blows on The Long Way Home" in card


@pytest.mark.one_database
async def test_the_gm_sets_modifiers_seeing_complications_and_immunities(table):
    await table.alice.does("plot-immunity", hazard="knives", through="Wonder")
    await table.alice.does("take-complication", level="minor", description="A limp")
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    form = await table.gm.choose(await table.gm.click(card, "More"), "Modifiers", "Ada")
    assert "A limp" in form.form_text
    assert "Immune to knives" in form.form_text
    await table.gm.submit(form, adjust="+2", penalty="−1", appeal="+3", extras=["Subtle", "Competitive"])
    assert "(5 + 3 + 2 adjustment − 1 Complication + 1 Competitive Advantage) × (4 − 1 subtle) = 30" in card
    assert "(3 + 2 + 3 appeal) × 4 = 32" in card


@pytest.mark.one_database
async def test_modifiers_are_not_a_players_to_set(table):
    for options in ({"adjust": 2}, {"group": 5}, {"subtle": "them"}, {"escalate": "them"}, {"their_adjust": -1}):
        assert (await table.alice("conflict", against="Guard 3 2 4", **ADAS, **options)).refused
    assert (await table.alice("conflict", against="Bo", their_group=3, **ADAS)).refused
    assert "4 teamwork" in await table.alice("conflict", against="Mob 2 1 2", their_group=40, **ADAS)


async def test_scores_are_copied_and_only_the_gm_reopens_them_once_an_npcs_total_shows(table):
    await table.gm.imports(npc("Warden"), "npc")
    card = await table.alice("conflict", against="Warden", **ADAS)
    await table.gm.fill(card, "Approach", core_value="Order", profession="Police")
    await table.alice.imports(sheet("Ada Voss"))
    await table.bob.fill(await table.bob.click(card, "More"), "Join")
    await table.bob.fill(card, "Approach", **BOS)
    assert (await table.alice.click(card, "Approach")).refused
    assert "(5 + 3 + 1 teamwork) × 4 = 36" in await details(table.bob, card)
    assert "Only the GM" in await table.bob("undo")
    panel = await table.gm.choose(await table.gm.click(card, "More"), "Act for", "Ada")
    await table.gm.click(panel, "Reopen approach")
    await table.alice.fill(card, "Approach", core_value="None", profession="Another", capability="Biotech")
    assert "(0 + 0 + 1 teamwork) × 2 = 2" in await details(table.bob, card)
