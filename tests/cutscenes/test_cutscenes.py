import pytest

from tests.support.moves import spend
from tests.support.sheets import sheet


@pytest.mark.one_database
async def test_plot_immunity_binds_the_gm(table):
    await table.alice.does("plot-immunity", hazard="Explosions", through="Engineer")
    assert (await table.gm("gm cutscene", character="Ada", hazard="explosions")).refused
    assert (await table.gm("gm bad-luck", character="Ada", level="minor", description="EXPLOSIONS")).refused
    card = await table.gm("gm cutscene", character="party", hazard="explosions")
    assert card.pinged == table.bob.member.mention
    for seen in (card, await table.bob("log")):
        assert "Safe by Plot Immunity: Ada Voss" in seen
    warned = (await table.gm("gm cutscene", character="Ada", hazard="The reactor explodes")).followup()
    assert warned.private
    assert "Plot Immunity to “Explosions”" in warned
    assert not (await table.gm("gm cutscene", character="Ada", hazard="The flood")).result.followups


@pytest.mark.one_database
async def test_each_in_a_cutscene_is_saved_or_accepts_their_fate(table):
    carol, dan = await table.player("carol", sheet("Cy")), await table.player("dan", sheet("Di"))
    card = await table.gm("gm cutscene", character="party", hazard="Vacuum", level="minor")
    assert (await table.alice.fill(card, "Save", how="Theme Wonder", description="A bubble")).twists == 5
    assert (await table.bob.fill(card, "Save", how="Immunity through Soldier")).twists == 4
    assert (await table.bob.click(card, "Accept fate")).refused
    form = await table.alice.choose(await table.alice.click(card, "Save"), "For whom", "Cy")
    assert (await table.alice.submit(form)).twists == 2
    assert "accepts their fate" in await dan.click(card, "Accept fate")
    assert (await carol.twists(), await dan.twists()) == (9, 9)
    assert "Critical Complication · Vacuum" in await dan("twists")
    assert card.text.count("is safe") == 3
    await dan("undo")
    assert (await dan.fill(card, "Save")).twists == 6


@pytest.mark.one_database
async def test_a_cutscene_takes_a_moderate_effect_unless_told_and_a_smaller_advantage_will_not_do(table):
    card = await table.gm("gm cutscene", character="Bo", hazard="Vacuum")
    await spend(table.alice, description="A handkerchief", target="Bo")
    assert (await table.bob.fill(card, "Save")).twists == 4


@pytest.mark.one_database
async def test_an_unrelated_immunity_is_no_way_out_of_a_cutscene(table):
    card = await table.gm("gm cutscene", character="Bo", hazard="Vacuum", level="minor")
    await table.bob.does("plot-immunity", hazard="bees", through="Soldier")
    assert (await table.bob.fill(card, "Save")).twists == 1


async def test_an_advantage_or_immunity_bought_by_command_counts_in_a_cutscene(table):
    card = await table.gm("gm cutscene", character="Ada, Bo", hazard="Vacuum", level="minor")
    await spend(table.alice, description="A spare suit", target="Bo")
    await table.alice.does("plot-immunity", hazard="vacuum", through="Engineer")
    assert "Ada Voss and Bo Reyes to escape peril" in await table.bob("status")
    assert "Press Save" in await table.alice.click(card, "Accept fate")
    await table.alice.fill(card, "Save")
    await table.bob.fill(card, "Save")
    assert card.text.count("is safe") == 2
    assert (await table.alice.twists(), await table.bob.twists()) == (0, 9)


@pytest.mark.one_database
async def test_an_advantage_spent_on_a_cutscene_is_used_up(table):
    first, second = [
        await table.gm("gm cutscene", character="Bo", hazard=hazard, level="minor") for hazard in ("Fire", "Ice")
    ]
    await spend(table.alice, description="A spare suit", target="Bo")
    await table.bob.fill(first, "Save", how="A spare suit")
    assert (await table.bob.fill(second, "Save", description="A leap")).twists == 6
    assert "None" in await table.bob("effects")
