import pytest

from tests.support.moves import spend
from tests.support.sheets import sheet


@pytest.mark.one_database
async def test_plot_immunity_binds_the_gm(table):
    await table.alice.does("plot-immunity", hazard="Explosions", through="Engineer")
    assert (await table.gm("gm cutscene", character="Ada", hazard="explosions")).refused
    assert (await table.gm("gm bad-luck", character="Ada", level="minor", description="EXPLOSIONS")).refused
    card = await table.gm("gm cutscene", character="party", hazard="explosions")
    assert table.notices()[-1].pinged == table.bob.member.mention
    for seen in (card, await table.bob("log")):
        assert "Safe by Plot Immunity: Ada Voss" in seen
    assert not (await table.gm("gm cutscene", character="Ada", hazard="The flood")).private


@pytest.mark.one_database
async def test_the_gm_judges_like_words_before_anything_is_posted(table):
    await table.alice.does("plot-immunity", hazard="Explosions", through="Engineer")
    before = await table.stored()
    question = await table.gm("gm cutscene", character="party", hazard="The reactor explodes")
    assert (question.private, question.labels) == (True, ["Same hazard", "Another hazard"])
    assert await table.stored() == before
    card = (await table.gm.click(question, "Same hazard")).followup()
    assert ("Safe by Plot Immunity: Ada Voss" in card, "Ada Voss is in peril" in card) == (True, False)
    bad_luck = {"character": "Ada", "level": "minor", "description": "An explosive leak"}
    assert (await table.gm.click(await table.gm("gm bad-luck", **bad_luck), "Same hazard")).refused
    assert "Bad Luck for Ada" in await table.gm.click(await table.gm("gm bad-luck", **bad_luck), "Another hazard")


@pytest.mark.one_database
async def test_an_immunity_in_like_words_is_no_free_escape(table):
    await table.alice.does("plot-immunity", hazard="Falling in love", through="Wonder")
    question = await table.gm("gm cutscene", character="Ada", hazard="Falling masonry", level="minor")
    form = await table.alice.click((await table.gm.click(question, "Another hazard")).followup(), "Save")
    assert [option["label"][-7:] for option in form.fields["how"]["options"]] == ["costs 3"] * 3
    assert (await table.alice.submit(form)).twists == 0


@pytest.mark.one_database
async def test_only_the_gm_can_count_a_like_immunity_bought_during_the_cutscene(table):
    card = await table.gm("gm cutscene", character="Ada", hazard="The reactor explodes")
    await table.alice.does("plot-immunity", hazard="Explosions", through="Engineer")
    form = await table.alice.click(card, "Save")
    assert "the GM can press Save" in form.form_text
    assert "Explosions" not in str(form.fields)
    assert (await table.gm.fill(card, "Save")).refused, "the GM's form starts on a Theme too, which she can't afford"
    assert "Already immune to Explosions" in await table.gm.fill(card, "Save", how="Immune to")
    assert await table.alice.twists() == 3


async def test_an_overruled_save_is_refunded_and_puts_them_back_in_peril(table):
    card = await table.gm("gm cutscene", character="Ada", hazard="A loose step", level="trivial")
    saved = await table.alice.fill(card, "Save", description="I float")
    assert (saved.twists, "Ada Voss is safe" in card) == (8, True)
    assert (await table.alice.click(saved, "Overrule")).refused
    overruled = await table.gm.click(saved, "Overrule")
    assert (overruled.twists, "Ada Voss is in peril again" in overruled) == (9, True)
    assert ("(overruled)" in saved, "Ada Voss is in peril" in card) == (True, True)
    await table.gm.does("undo")
    assert ("Ada Voss is safe" in card, await table.alice.twists()) == (True, 8)
    await table.gm.click(saved, "Overrule")
    assert "free Effect" in await table.alice.fill(card, "Save", description="I grab the rail")


@pytest.mark.one_database
async def test_an_allys_trivial_advantage_saves_once_and_not_if_it_is_overruled(table):
    first, second = [
        await table.gm("gm cutscene", character="Bo", hazard=hazard, level="trivial") for hazard in ("Fire", "Ice")
    ]
    rope = await spend(table.alice, "trivial", "A rope", target="Bo")
    await table.bob.fill(first, "Save", how="A rope")
    assert "A rope" not in str((await table.bob.click(second, "Save")).fields)
    await table.gm.click(rope, "Overrule")
    assert "Bo Reyes is in peril" in first


@pytest.mark.one_database
async def test_a_cutscene_for_eight_names_them_all(table):
    names = [f"Hero {letter}" for letter in "CDEFGH"]
    for name in names:
        await table.player(name.lower(), sheet(name))
    card = await table.gm("gm cutscene", character="party", hazard="Vacuum")
    for seen in (card, await table.gm("log")):
        assert all(name in seen for name in ("Ada Voss", "Bo Reyes", *names))


async def test_each_in_a_cutscene_is_saved_or_accepts_their_fate(table):
    carol, dan = await table.player("carol", sheet("Cy")), await table.player("dan", sheet("Di"))
    card = await table.gm("gm cutscene", character="party", hazard="Vacuum", level="minor")
    assert (await table.alice.fill(card, "Save", how="Wonder", description="A bubble")).twists == 5
    assert (await table.bob.fill(card, "Immunity", how="Soldier")).twists == 4
    assert (await table.bob.click(card, "Accept fate")).refused
    assert "only for oneself" in await table.alice.choose(await table.alice.click(card, "Immunity"), "For whom", "Cy")
    form = await table.alice.choose(await table.alice.click(card, "Save"), "For whom", "Cy")
    assert (await table.alice.submit(form)).twists == 2
    assert "accepts their fate" in await dan.click(card, "Accept fate")
    assert (await carol.twists(), await dan.twists()) == (9, 9)
    assert "Critical Complication\nVacuum" in await dan("twists")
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
