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


async def test_the_forms_name_willing_complications_and_ask_what_is_softened(table):
    await take(table.alice, "A limp")
    hand = await table.alice("twists")
    for label, key, answers in (
        ("Theme", "kind", {"description": "A crutch"}),
        ("Immunity", "counters", {"hazard": "Stairs", "through": "Wonder"}),
    ):
        form = await table.alice.click(hand, label)
        options = form.fields[key]["options"]
        assert options[-1]["label"] == "🍳 Soften Ada Voss: Minor, A limp"
        assert not any(option.get("default") for option in options)
        assert "Frying Pan Rule" in await table.alice.submit(form, **{key: "A limp"}, **answers)
    assert "Trivial Complication" in await table.alice.fill(hand, "Theme", kind="A Complication", description="Fog")


async def test_a_helper_picks_anothers_complication_and_the_advantage_goes_to_them(table):
    await take(table.alice, "A limp")
    helped = await table.bob.fill(
        await table.bob("twists"), "Theme", kind="A limp", description="A crutch", level="Minor"
    )
    assert "Bo Reyes creates a Minor Advantage for Ada Voss\n> A crutch\nSoftens “A limp”" in helped
    assert helped.twists == 6
    assert "for Ada Voss" in await spend(table.bob, theme="Action", counters="A limp")
    assert "Bo Reyes gains" in await spend(table.bob, theme="Action", counters="A limp", target="Bo")
    assert (await table.gm("effects", character="Ada")).text.count("Minor Advantage") == 2


async def test_only_a_spend_in_like_words_has_a_frying_pan_line(table):
    await take(table.alice, "A limp")
    assert "🍳" not in await spend(table.alice, description="A clue")
    question = await table.alice("theme", theme="Wonder", description="I fake a limp")
    assert "🍳 This can't soften “A limp”" in await table.alice.click(question, "Go ahead")


async def test_a_hazard_that_one_is_immune_to_cannot_be_taken(table):
    offer = await table.gm("gm bad-luck", character="Ada", level="minor", description="Fire")
    await table.alice.does("plot-immunity", hazard="fire", through="Wonder")
    for refusal in (
        await table.alice("take-complication", level="critical", description="Fire!"),
        await table.alice.click(offer, "Accept"),
    ):
        assert (refusal.refused, "no trouble" in refusal) == (True, True)
    assert (await table.alice("take-complication", level="minor", description="Fired from the crew")).twists == 4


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
    assert "Ada Voss took this willingly" in form.form_text
    assert "Frying Pan Rule" in await table.alice.submit(form)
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
    await table.gm.click(question, "Another hazard")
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
    card = (await gm.click(question, "Another hazard")).followup()
    await table.alice.fill(card, "Approach", **ADAS)
    assert (await gm.submit(await behind_more(gm, card, "Add"), names="Vacuum 1 1 1")).refused
    form = await gm.click(card, "Resolve")
    on_ada = keys(form, "effect.")[0]
    assert (await gm.submit(form, **{on_ada: "Vacuum"})).refused
    await gm.click(
        await gm.fill(card, "Resolve", narration="A hatch opens.", **{on_ada: "Vacuum burns"}), "Another hazard"
    )
    assert "A hatch opens." in card
