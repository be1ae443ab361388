"""A conflict's title, whose goal was reached, its words, and its next round."""

import pytest

from tests.conflicts.fights import ADAS, BOS, WARDENS, behind_more, brawl, duel, four_players, keys, ticked
from tests.support.sheets import ADA, CAST

pytestmark = pytest.mark.one_database


async def resolve_with_words(table, card, on_ada, on_guard):
    form = await table.gm.click(card, "Resolve")
    await table.gm.submit(form, **dict(zip(keys(form, "effect."), (on_ada, on_guard), strict=True)))


async def test_the_card_and_the_log_lead_with_whose_goal_was_reached(table):
    card = await duel(table, goal="Get the ledger", escalate="me")
    assert card.text.startswith("⚔️ Ada Voss vs Guard\n")
    await table.alice.submit(await behind_more(table.alice, card, "Title"), title="The raid on Dock Nine")
    form = await table.gm.click(card, "Resolve")
    assert ticked(form, "reached") == ["By the totals: Ada Voss"]
    await table.gm.submit(form, goal="Hold the door", narration="She slips out.")
    story = (
        "✅ Ada Voss succeeded: Get the ledger\n❌ Guard failed: Hold the door\n🔥 Ada Voss escalated\n> She slips out."
    )
    assert card.text.startswith(f"🏁 The raid on Dock Nine\n{story}")
    for sought in ("ledger", "dock nine", "hold door"):
        assert story in await table.bob("log", search=sought)


async def test_a_brawl_has_an_outcome_unless_the_totals_leave_it_open(table):
    players = [(table.alice, ADAS), (table.bob, BOS)]
    card = await brawl(table, players)
    await table.gm.fill(card, "Resolve")
    assert "✅ Ada Voss and Bo Reyes succeeded: Calm them\n❌ Rioters failed: Loot the hall" in card
    mixed = await table.gm("conflict", against="party", character="Ogre 3 3 4", goal="Eat")
    for player, picks in players:
        await player.fill(mixed, "Approach", **picks)
    assert ticked(await table.gm.click(mixed, "Resolve"), "reached") == ["Leave it unsaid"]
    await table.gm.fill(mixed, "Resolve")
    assert "🎯 Ogre wanted: Eat" in mixed


async def test_the_gm_changes_the_outcome_afterwards_and_can_undo_that(table):
    card = await duel(table, goal="Get past")
    await table.gm.fill(card, "Resolve", reached="Nobody", narration="A siren.")
    assert "Nobody reached their goal\n❌ Ada Voss failed: Get past" in card
    assert (await table.alice.click(card, "Outcome")).refused
    await table.gm.fill(card, "Outcome", title="The gate", reached="Both", narration="")
    assert card.text.startswith("🏁 The gate\n✅ Ada Voss succeeded: Get past\n✅ Guard succeeded\nResolved")
    assert ticked(await table.gm.click(card, "Outcome"), "reached") == ["Both"]
    assert "Ada Voss succeeded" in await table.bob("log", search="gate")
    await table.gm.click(card, "Undo")
    assert "A siren." in card


async def test_resolve_as_before_shows_the_old_narration_once_the_other_side_wins(table):
    card = await duel(table, goal="Get past")
    await table.gm.fill(card, "Resolve", narration="She walks in.")
    await table.gm.click(card, "Undo")
    await table.gm.submit(await table.gm.choose(card, "Mend", "Guard: approach"), scores="5 5 5")
    form = await table.gm.click(card, "Resolve as before")
    assert form.fields["narration"]["value"] == "She walks in."
    assert "Resolved" not in card
    await table.gm.submit(form, narration="")
    assert "❌ Ada Voss failed: Get past" in card
    assert "walks in" not in card


async def test_blanked_words_stay_blank(table):
    card = await duel(table, goal="Get past")
    await table.alice.fill(card, "Approach", goal="")
    assert "Get past" not in card
    await table.alice.fill(card, "Approach", goal="Get in")
    await table.alice.submit(await behind_more(table.alice, card, "Goal"), goal="")
    assert "Get in" not in card
    await table.alice.fill(card, "Declare", description="Disarmed")
    await resolve_with_words(table, card, "", "")
    assert "Disarmed" not in card
    on_ada, _ = (form := await table.gm.click(card, "Describe")).fields
    await table.gm.submit(form, **{on_ada: "Bruised"})
    assert "Bruised" in await table.alice("effects")
    await table.gm.fill(card, "Describe", **{on_ada: ""})
    assert "Bruised" not in card.text + (await table.alice("effects")).text


async def test_an_effects_words_go_with_its_line_in_a_brawls_form(table):
    card = await brawl(table, await four_players(table))
    await table.alice.fill(card, "Declare", description="Cowed")
    await table.gm.fill(card, "Resolve", effects="")
    assert "Resolved" in card
    assert "Cowed" not in card


async def test_an_effect_that_is_reworded_on_its_sheet_is_reworded_on_the_card(table):
    card = await duel(table)
    await resolve_with_words(table, card, "Bruised", "")
    effect = await table.gm.choose(await table.gm("effects"), "Heal", "Ada")
    await table.gm.fill(effect, "Reword", description="Winded")
    assert "Ada Voss suffers Minor: *Winded*" in card


async def test_every_effect_of_a_brawl_can_be_described(table):
    card = await brawl(table, await four_players(table))
    await table.gm.fill(card, "Resolve")
    listed = await table.gm.click(card, "Describe")
    first = await table.gm.click(listed, "Describe these")
    await table.gm.click(listed, "Next")
    second = await table.gm.click(listed, "Describe these")
    assert len(first.fields | second.fields) == 8
    await table.gm.submit(second, **dict.fromkeys(second.fields, "Scattered"))
    assert card.text.count("Scattered") == 3


async def test_an_open_panel_shows_the_result_and_follows_an_undo(table):
    card = await duel(table)
    panel, players = await table.gm.click(card, "More"), await table.alice.click(card, "More")
    await table.gm.fill(card, "Resolve")
    for seen in (panel, players):
        assert "Ada Voss succeeded" in seen
        assert "nothing changed" not in seen
    await table.gm.click(card, "Undo")
    assert "GM panel" in panel
    assert "Goal" in players.labels


async def test_the_next_round_has_the_same_sides_and_approaches_and_offers_the_new_effects(table):
    first = await duel(table, goal="Get past", escalate="me", title="The gate")
    await resolve_with_words(table, first, "Bruised", "")
    await table.alice.imports(ADA.replace("Curiosity 5", "Curiosity 4"))
    assert (await table.bob.click(first, "Next round")).refused
    second = await table.alice.click(first, "Next round")
    assert "Resolved" in first
    for kept in ("The gate", "Get past", "(4 + 3) × 4 = 28", "(3 + 2) × 4 = 20"):
        assert kept in second
    assert "escalated" not in second
    assert "next round already" in await table.gm.click(first, "Next round")
    assert (await table.gm.click(first, "Undo")).refused
    form = await table.gm.click(second, "Resolve")
    assert form.fields["counted"]["options"][0]["description"] == "Moderate Complication, −1, from the last round"
    await table.gm.submit(form, counted=["Bruised"])
    assert "(4 + 3 − 1 “Bruised”) × 4 = 24" in second


async def test_only_the_gm_begins_another_round_with_a_stored_npc_that_is_still_there(table):
    await table.gm.imports(CAST, "npc")
    card = await duel(table, "Warden")
    form = await table.gm.click(card, "Resolve")
    await table.gm.submit(form, **{keys(form, "picks")[0]: list(WARDENS.values())})
    assert "Only the GM" in await table.alice.click(card, "Next round")
    assert "Warden Okoro · 28" in await table.gm.click(card, "Next round")


async def test_a_helper_is_asked_before_taking_part_in_full_and_can_leave(table):
    card = await duel(table)
    await table.bob.fill(await table.bob.click(card, "More"), "Join", side="Only help Ada")
    question = await table.bob.click(card, "Approach")
    assert "can suffer a Complication" in question
    await table.bob.submit(await table.bob.click(question, "Take part in full"), **BOS)
    assert "Bo Reyes · 16" in card
    team = await duel(table, team="me")
    assert "helped by Bo Reyes" in team
    assert "Leave" not in (await table.alice.click(team, "More")).labels
    await behind_more(table.bob, team, "Leave")
    assert "(5 + 3) × 4 = 32" in team
    assert "Bo Reyes" not in team
