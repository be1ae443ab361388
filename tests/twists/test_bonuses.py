"""A Civilization's Twists for one Theme, and a Society's Reserve for one Profession."""

import pytest

from tests.support.sheets import sheet

pytestmark = pytest.mark.one_database
# Tech 3, Import 7 and Reserve 3.
STRONG = "Biotech 4, Cognitech 4, Metatech 2"
BONUSES = "Bonus Twists: Action\nBonus Reserve: Soldier"
APPROACH = {"core_value": "Loyalty", "profession": "Soldier", "capability": "Biotech"}


@pytest.fixture
async def cy(table):
    """Dealt 9 Twists, 2 of them bound to Action."""
    return await table.player("carol", sheet("Cy", STRONG, BONUSES))


@pytest.mark.parametrize(
    ("capabilities", "dealt"),
    [(STRONG, "9/10\n2 bound"), ("Biotech 2, Cognitech 2", "10/10\n1 bound"), ("Biotech 1", "10/10")],
)
async def test_bound_twists_are_the_first_lost_to_the_cap_in_a_deal(table, capabilities, dealt):
    carol = table.person("carol")
    for shown in (await carol.imports(sheet("Cy", capabilities, BONUSES)), await carol("twists")):
        assert dealt in shown
        assert ("bound" in shown) == ("bound" in dealt)
    await table.gm.does("session end")
    assert ("bound to Action" in await table.gm("session start")) == ("bound" in dealt)


async def test_they_go_first_through_their_theme_and_through_no_other(table, cy):
    assert "6/10 (was 9)\n2 bound" in await cy("theme", theme="Terror", description="Hush", level="minor")
    refusal = await cy("theme", theme="Terror", description="Hush", level="moderate")
    assert "you have 6/10, of which 2 can be spent only through Action" in refusal
    assert (await cy("plot-immunity", hazard="Fire", through="Soldier")).refused
    spent = await cy("plot-immunity", hazard="Fire", through="Action")
    assert (spent.twists, "bound" in spent) == (1, False)
    assert "6/10\n2 bound" in await cy("undo")
    assert "2 bound to Action" in await table.bob("status")


async def test_the_gm_takes_the_free_ones_first_and_gains_are_free(table, cy):
    assert "2/10 (was 9)\n2 bound" in await table.gm("gm twists", character="Cy", amount=-7)
    assert "1/10 (was 2)\n1 bound" in await table.gm("gm twists", character="Cy", amount=-1)
    assert "10/10 (was 1)\n11 lost to the cap\n1 bound" in await table.gm("gm twists", character="Cy", amount=20)


async def test_an_overrule_gives_a_bound_twist_back_bound(table, cy):
    await cy.does("theme", theme="Terror", description="Free")
    paid = await cy("theme", theme="Action", description="Leap")
    assert "8/10 (was 9)\n1 bound" in paid
    assert "10/10 (was 8)\n2 bound" in await table.gm.click(paid, "Overrule")


async def test_a_veto_gives_back_what_was_bound_as_bound_unless_the_cap_takes_it(table, cy):
    await table.gm.does("plot start", name="Revolt", price=20)
    for theme, amount in (("Action", 1), ("Terror", 1), ("Action", 2)):
        await cy.does("plot add", plot="Revolt", amount=amount, theme=theme, core_value="Loyalty")
    await table.gm.does("plot manage", plot="Revolt", action="veto")
    assert "9/10\n2 bound" in await cy("twists")
    await table.gm.does("undo")
    await table.gm.does("gm twists", character="Cy", amount=2)
    await table.gm.does("plot manage", plot="Revolt", action="veto")
    assert "10/10\n1 bound" in await cy("twists")


async def test_a_cutscene_is_escaped_with_them(table, cy):
    await table.gm.does("gm twists", character="Cy", amount=-4)
    card = await table.gm("gm cutscene", character="Cy", hazard="Fall", level="moderate")
    assert "only through Action" in await cy.fill(card, "Save", how="Terror")
    await cy.fill(card, "Save", how="Action")
    assert await cy.twists() == 0


async def test_bonus_reserve_goes_first_with_its_profession_and_with_no_other(table, cy):
    assert "3 of 3, free Effect ready\n+1 Reserve for Soldier" in await cy("twists")
    assert "2 of 3" in await cy("reserve", reason="Haggle", profession="Locality")
    spent = await cy("reserve", reason="Drill", profession="Soldier")
    assert all(text in spent for text in ("Bonus Reserve", "2 of 3"))
    assert "1 of 3" in await cy("reserve", reason="Again", profession="Soldier")
    await table.gm.does("gm reserve", character="Cy", amount=5)
    assert "for Soldier" not in await cy("twists")
    await table.gm.does("session end")
    await table.gm.does("session start")
    assert "3 of 3, free Effect ready\n+1 Reserve for Soldier" in await cy("twists")


async def test_escalating_spends_it_locks_its_profession_and_a_cancel_gives_just_it_back(table, cy):
    await table.gm.does("gm reserve", character="Cy", amount=-3)
    card = await cy("conflict", against="Bo", escalate="me", **APPROACH)
    assert "for Soldier" not in await cy("twists")
    assert "keep that" in await cy.fill(card, "Approach", profession="Locality")
    await cy.click(card if "Cancel" in card.labels else await cy.click(card, "More"), "Cancel")
    assert "0 of 3, free Effect ready\n+1 Reserve for Soldier" in await cy("twists")


async def test_both_survive_an_export(table, cy):
    await cy.does("theme", theme="Terror", description="Free")
    await cy.does("theme", theme="Action", description="Leap")
    await cy.does("reserve", reason="Drill", profession="Soldier")
    copy = table.guild.create_text_channel("copy")
    await table.gm.at(copy).does("game import", file=await (await table.gm("game export")).file())
    shown = await cy.at(copy)("twists")
    assert ("8/10\n1 bound to Action" in shown, "for Soldier" in shown) == (True, False)
