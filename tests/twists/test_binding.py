"""The Frying Pan Rule and Plot Immunity, on every route. The cases are model-labelled."""

import pytest

from tests.conflicts.fights import ADAS, behind_more, keys
from tests.support.moves import spend

pytestmark = pytest.mark.one_database


async def take(player, description):
    await player.does("take-complication", level="minor", description=description)


async def test_immunity_to_ones_own_complication_is_refused_in_its_words_and_asked_about_in_like_ones(table):
    await take(table.alice, "Vacuum")
    assert "Frying Pan Rule" in await table.alice("plot-immunity", hazard="vacuum", through="Wonder")
    by_form = await table.alice.fill(
        await table.alice("twists"), "Immunity", counters="Nothing", hazard="VACUUM!", through="Wonder"
    )
    assert by_form.refused
    question = await table.alice("plot-immunity", hazard="vacuum cleaners", through="Wonder")
    assert question.private
    assert "can't soften “Vacuum”" in question
    assert await table.alice.twists() == 9
    receipt = (await table.alice.click(question, "Go ahead")).followup()
    assert (receipt.twists, receipt.private) == (4, False)
    await table.gm.click(receipt, "Undo")
    assert "can't soften “Vacuum”" in await table.alice("theme", theme="Wonder", description="I seal out the vacuum")
    await table.bob.does("plot-immunity", hazard="Vacuum", through="Soldier")


async def test_the_forms_name_willing_complications_first_and_ask_what_is_softened(table):
    await take(table.bob, "A cold")
    await take(table.alice, "A limp")
    hand = await table.alice("twists")
    for label, answers in (
        ("Theme", {"description": "A crutch"}),
        ("Immunity", {"hazard": "Stairs", "through": "Wonder"}),
    ):
        form = await table.alice.click(hand, label)
        first, nothing, other = next(iter(form.fields.values()))["options"]
        assert (first["label"], nothing["label"], other["label"]) == ("🍳 A limp", "Nothing", "Bo Reyes: Minor, A cold")
        assert "Frying Pan Rule" in await table.alice.submit(form, counters="A limp", **answers)
    helped = await table.alice.fill(
        hand, "Theme", counters="A cold", description="Soup", level="Minor (3) Advantage", target="Bo"
    )
    assert "Softens “A cold”" in helped
    assert helped.twists == 6
    assert "Trivial Complication" in await table.alice.fill(
        hand, "Theme", counters="Nothing", description="Fog", level="free) Complication"
    )


async def test_a_cutscene_of_ones_own_complication_takes_an_allys_twists(table):
    await take(table.alice, "Reactor breach")
    card = await table.gm("gm cutscene", character="Ada", hazard="reactor breach", level="minor")
    await spend(table.alice, description="A lead suit")
    for person in (table.alice, table.gm):
        assert "Frying Pan Rule" in await person.click(card, "Save")
    assert (await table.bob.fill(card, "Save", how="Action")).twists == 6
    assert "Ada Voss is safe" in card


async def test_someone_in_peril_can_save_an_ally_but_not_themselves_from_their_own_doing(table):
    await take(table.alice, "Reactor breach")
    card = await table.gm("gm cutscene", character="party", hazard="Reactor breach", level="minor")
    form = await table.alice.click(card, "Save")
    assert "can't soften “Reactor breach”" in form.form_text
    assert "Frying Pan Rule" in await table.alice.submit(form)
    assert "one of your Themes" in await table.alice.fill(card, "Save", whom="Bo", how="Immunity")
    assert "Ada Voss saves Bo Reyes" in await table.alice.fill(card, "Save", whom="Bo")
    assert "Ada Voss is in peril" in card


async def test_immunity_binds_the_gms_effects(table):
    await table.alice.does("plot-immunity", hazard="Vacuum", through="Wonder")
    effect = {"level": "minor", "kind": "complication"}
    assert "Plot Immunity to “Vacuum”" in await table.gm("gm effect", character="Ada", description="vacuum", **effect)
    party = await table.gm("gm effect", character="party", description="Vacuum", **effect)
    assert "Bo Reyes has a Minor" in party
    assert "Left out, with Plot Immunity: Ada Voss" in party
    question = await table.gm("gm effect", character="Ada", description="Vacuum burns", **effect)
    assert "burns" not in await table.gm("effects")
    await table.gm.click(question, "Go ahead")
    single = await table.gm.choose(await table.gm("effects"), "Heal", "Ada")
    assert "Vacuum burns" in single
    assert (await table.gm.fill(single, "Reword", description="Vacuum")).refused


async def test_immunity_binds_a_conflicts_opponents_goals_and_effects(table):
    gm = table.gm
    await table.alice.does("plot-immunity", hazard="Vacuum", through="Wonder")
    assert (await gm("conflict", against="party", character="Vacuum 3 2 4")).refused
    assert (await gm("conflict", against="Ada", character="Pirate 3 2 4", goal="vacuum")).refused
    await gm.does("conflict", against="Bo", character="Vacuum 3 2 4")
    question = await gm("conflict", against="Ada", character="Pirate 3 2 4", goal="Throw her into the vacuum")
    card = (await gm.click(question, "Go ahead")).followup()
    await table.alice.fill(card, "Approach", **ADAS)
    assert (await gm.submit(await behind_more(gm, card, "Add"), names="Vacuum 1 1 1")).refused
    form = await gm.click(card, "Resolve")
    on_ada = keys(form, "effect.")[0]
    assert (await gm.submit(form, **{on_ada: "Vacuum"})).refused
    await gm.click(await gm.fill(card, "Resolve", narration="A hatch opens.", **{on_ada: "Vacuum burns"}), "Go ahead")
    assert "A hatch opens." in card
