"""Teams, counted Effects, and forms that keep what was entered."""

import pytest

from tests.conflicts.fights import ADAS, BOS, WARDENS, behind_more, details, four_players, keys, ticked
from tests.support.moves import spend
from tests.support.sheets import CAST, npc, sheet


@pytest.mark.one_database
async def test_an_approach_opens_with_the_last_one_as_the_sheet_now_has_it_and_shows_open_effects(table):
    await table.bob.does("conflict", against="Dog 1 1 1", **BOS)
    await table.bob.click(await table.bob("take-complication", level="minor", description="A limp"), "Go ahead")
    await table.bob.imports(sheet("Bo Reyes").replace("Loyalty 4", "Loyalty 5").replace("Soldier", "Sailor"))
    form = await table.bob.click(await table.bob("conflict", against="Cat 1 1 1"), "Approach")
    assert [ticked(form, key) for key in BOS] == [["Loyalty 5"], [], ["Biotech 2"]]
    assert "A limp" in form.form_text
    joining = await table.bob.click(await table.alice("conflict", against="Rat"), "Join")
    assert ticked(joining, "core_value") == ["Loyalty 5"]
    assert "A limp" in str(joining.result.modal)


@pytest.mark.one_database
async def test_a_mispick_can_be_mended_until_a_stored_npcs_total_shows(table):
    await table.gm.imports(CAST, "npc")
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await table.alice.fill(card, "Approach", core_value="Freedom")
    assert "(3 + 3) × 4 = 24" in card
    await table.alice.does("undo")
    card = await table.alice("conflict", against="Warden", **ADAS)
    await table.alice.fill(card, "Approach", core_value="Freedom")
    await table.gm.fill(card, "Approach", **WARDENS)
    assert "only the GM" in await table.alice.click(card, "Approach")
    await table.gm.click(await table.gm.choose(await table.gm.click(card, "More"), "Act for", "Ada"), "Reopen approach")
    assert ticked(await table.alice.click(card, "Approach"), "core_value") == ["Freedom 3"]


async def test_a_team_forms_changes_its_lead_and_splits(table):
    card = await table.gm("conflict", against="party", character="Mob 2 1 2")
    await table.alice.click(card, "Fight as one")
    await table.alice.fill(card, "Approach", **ADAS)
    assert "(5 + 3 + 1 teamwork) × 4 = 36" in card
    assert "has its lead" in await table.bob.click(card, "Approach")
    await behind_more(table.bob, card, "Take the lead")
    await table.bob.fill(card, "Approach", **BOS)
    assert "helped by Ada Voss" in card
    await behind_more(table.alice, card, "Each for themselves")
    assert "Ada Voss · 36" in card
    assert "Bo Reyes · 16" in card
    await behind_more(table.bob, card, "Only help")
    assert "nobody on this side" in await behind_more(table.alice, card, "Only help")
    await table.gm.fill(card, "Resolve")
    assert "Bo Reyes:" not in await table.gm("effects")


@pytest.mark.one_database
async def test_a_player_brings_the_party_as_a_team_and_cannot_step_back_from_an_npcs_total(table):
    await table.gm.imports(CAST, "npc")
    card = await table.alice("conflict", against="Warden", team="me", **ADAS)
    await table.gm.fill(card, "Approach", **WARDENS)
    assert "helped by Bo Reyes" in card
    assert "Only the GM" in await behind_more(table.bob, card, "Take the lead")


@pytest.mark.one_database
async def test_the_gm_counts_effects_at_resolve_and_the_working_names_them(table):
    await table.alice.does("take-complication", level="minor", description="A limp")
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await spend(table.bob, "trivial", "A distraction", "Action", target="Ada")
    form = await table.gm.click(card, "Resolve")
    assert "bought in this conflict" in form.fields["counted"]["options"][0]["description"]
    await table.gm.submit(form, counted=["A limp", "A distraction"])
    assert "(5 + 3 + 1 “A distraction” − 1 “A limp”) × 4 = 32" in card
    await table.gm.click(card, "Undo")
    assert len(ticked(await table.gm.click(card, "Resolve"), "counted")) == 2
    await table.bob.does("undo")
    assert "(5 + 3 − 1 “A limp”) × 4 = 28" in card
    await table.gm.fill(card, "Resolve", counted=[])
    assert "(5 + 3) × 4 = 32" in card


async def test_a_counted_advantage_that_is_undone_counts_no_more(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await spend(table.bob, "trivial", "A distraction", "Action", target="Ada")
    await table.gm.fill(card, "Resolve", counted=["A distraction"])
    assert (await table.bob("undo")).refused
    await table.gm.click(card, "Undo")
    await table.bob.does("undo")
    await table.gm.fill(card, "Resolve")
    assert "Resolved" in card
    assert "distraction" not in card


async def test_the_gm_counts_an_effect_on_the_panel_with_one_tick(table):
    await table.gm.imports(CAST, "npc")
    for name in ("Ada", "Zoë"):
        await table.gm.does("gm effect", character=name, level="minor", kind="advantage", description=f"{name}'s perch")
    card = (await table.gm("conflict", against="Ada", character="Zoë O’Neil 3 2 4")).followup()
    await table.alice.fill(card, "Approach", **ADAS)
    panel = await table.gm.click(card, "More")
    for name in ("Ada", "Zoë"):
        await table.gm.choose(panel, "Count", f"{name}'s perch")
    assert "(5 + 3 + 1 “Ada's perch”) × 4 = 36" in card
    assert "Someone · 24" in card
    assert "Zoë" not in card.text + (await details(table.alice, card)).text
    await table.gm.choose(panel, "Count", "☑ ▲ Ada")
    assert "(5 + 3) × 4 = 32" in card


@pytest.mark.one_database
async def test_more_approaches_than_a_form_holds_are_given_five_at_a_time(table):
    await four_players(table)
    card = await table.gm("conflict", against="party", character="Mob, Dog")
    form = await table.gm.click(card, "Resolve")
    picks = dict.fromkeys(keys(form, "picks"), ("Self-Pres", "Locality", "Biotech"))
    await table.gm.submit(form, **picks, **dict.fromkeys(keys(form, "scores"), "2 1 2"))
    await table.gm.fill(card, "Resolve", scores="1 1 1")
    assert "Resolved" in card


@pytest.mark.one_database
async def test_a_declaration_against_three_is_shown_again_and_kept(table):
    card = await table.alice("conflict", against="Rat 1 1 1, Cat 1 1 1, Dog 1 1 1", **ADAS)
    await table.alice.fill(card, "Declare", intent="Advantage", description="Their fear")
    form = await table.alice.click(card, "Declare")
    assert form.fields["description"]["value"] == "Their fear"
    await table.alice.submit(form, description="Their awe")
    await table.alice.fill(card, "Declare", against=["Dog"], intent="Complication", description="Muzzled")
    form = await table.alice.click(card, "Declare")
    assert ticked(form, "against") == ["Dog"]
    assert form.form_text.count("Their awe") == 2
    await table.gm.fill(card, "Resolve")
    effects = await table.alice("effects")
    assert effects.text.count("Critical Advantage\nTheir awe") == 2


async def test_the_gm_describes_the_effects_while_resolving_and_an_undo_keeps_all_of_it(table):
    await table.gm.imports(CAST, "npc")
    card = await table.alice("conflict", against="Warden", goal="Get past", **ADAS)
    form = await table.gm.click(card, "Resolve")
    words = {"effects": "Ada Voss (from Warden Okoro): Bruised\nWarden Okoro (from Ada Voss): Shamed"}
    await table.gm.submit(
        form, **{keys(form, "picks")[0]: list(WARDENS.values())}, **words, goal="Hold", narration="She passes."
    )
    resolved = card.text
    assert "Ada Voss: Minor Complication\nBruised" in await table.bob("effects")
    await table.gm.click(card, "Undo")
    form = await table.gm.click(card, "Resolve")
    assert [form.fields[key]["value"] for key in (*keys(form, "effect."), "narration")] == [
        "Bruised",
        "Shamed",
        "She passes.",
    ]
    await table.gm.submit(form)
    assert card.text == resolved


@pytest.mark.one_database
async def test_an_agreement_lapses_when_words_change_too(table):
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(card, "Approach", **BOS)
    await table.bob.click(card, "Resolve")
    await table.alice.fill(card, "Declare", description="Exiled for life")
    assert "Waiting for Ada Voss, Bo Reyes" in card
    await table.bob.click(card, "Resolve")
    await table.alice.submit(await behind_more(table.alice, card, "Goal"), goal="Take his ship")
    await table.alice.click(card, "Resolve")
    assert "Waiting for Bo Reyes to" in card


@pytest.mark.one_database
async def test_editing_an_npc_in_an_open_conflict_offers_to_reopen_its_approach(table):
    await table.gm.imports(npc("Warden"), "npc")
    card = await table.alice("conflict", against="Warden", **ADAS)
    await table.gm.fill(card, "Approach", **WARDENS)
    assert not (await table.gm.imports(npc("Warden", more="Notes: Tired"), "npc")).result.followups
    offer = (await table.gm.imports(npc("Warden", "Metatech 5", more="Notes: Tired"), "npc")).followup()
    await table.gm.fill(offer, "Reopen approach")
    assert "Warden · 25" in card
