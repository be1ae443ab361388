"""Conflicts played on their card, from opening to result."""

import pytest

from tests.conflicts.fights import ADAS, BOS, behind_more, details
from tests.support.sheets import CAST, sheet


@pytest.mark.one_database
async def test_a_player_against_an_improvised_guard_takes_three(table):
    card = await table.alice("conflict", against="Guard 3 2 4", goal="Get past", **ADAS)
    assert "Decisive victory for Ada Voss" in card
    assert "(5 + 3) × 4 = 32" in card
    await table.gm.fill(card, "Resolve", goal="Hold the door", narration="She talks her way in.")
    assert table.interactions == 3
    assert "She talks her way in." in card
    assert "Guard failed: Hold the door" in card
    assert "Guard suffers Major, via Researcher" in card
    assert "Ada Voss: Minor Complication\nfrom Guard" in await table.alice("effects")
    assert await table.alice.twists() == 8


@pytest.mark.one_database
async def test_the_gm_gives_a_new_opponents_scores_while_resolving(table):
    card = await table.alice("conflict", against="Guard", **ADAS)
    assert "32" not in card, "totals wait for every approach"
    assert "the GM (Guard)" in card
    await table.gm.fill(card, "Resolve", scores="5 5 5", goals="Guard: Hold the door")
    assert table.interactions == 3
    assert "Decisive victory for Guard" in card
    assert "Hold the door" in card


async def test_four_players_against_a_crowd_of_forty(table):
    others = [table.bob, await table.player("carol", sheet("Cy")), await table.player("dan", sheet("Di"))]
    table.interactions = 0
    card = await table.gm("conflict", against="party", character="Rioters 2 1 2", group=40)
    await table.alice.fill(card, "Approach", **ADAS, goal="Calm them")
    for player in others:
        await player.fill(card, "Approach", **BOS)
    await table.gm.fill(card, "Resolve")
    assert table.interactions == 11
    details = await table.bob.click(card, "Details")
    assert "(2 + 1 + 4 teamwork) × 2 = 14" in details
    assert "(5 + 3 + 2 teamwork) × 4 = 40" in details
    assert "Ada Voss · 40\n▼ Suffers Trivial\n→ Inflicts Critical, via Researcher" in card
    assert card.text.count("▼ Suffers Minor\n→ Inflicts Moderate, via Soldier") == 3
    assert (await table.bob("effects")).text.count("Minor Complication") == 3


async def test_three_players_negotiate_with_a_stored_npc_across_a_restart(table):
    await table.gm.imports(CAST, "npc")
    carol = await table.player("carol", sheet("Cy"))
    table.interactions = 0
    card = await table.alice("conflict", against="warden", **ADAS)
    await table.bob.fill(card, "Join", **BOS)
    joining = await carol.click(card, "Join")
    await table.restart()
    await carol.submit(joining, **BOS, goal="A fair price")
    await table.gm.fill(card, "Approach", core_value="Order", profession="Police", capability="Metatech")
    assert "Warden Okoro · 28" in card
    assert "via Police" in card
    await table.alice.click(card, "Escalate")
    await table.bob.fill(card, "Declare", intent="Advantage", description="He owes me")
    await table.gm.fill(card, "Resolve")
    assert table.interactions == 12
    assert "1 of 2" in await table.alice("twists")
    effects = await table.gm("effects")
    assert "Warden Okoro: Major Complication\nfrom Ada Voss (“A fair price”)\nConflict, via Researcher" in effects
    assert "Bo Reyes: Minor Advantage\nHe owes me" in effects, "an Advantage isn't escalated"
    assert "Bo Reyes: Critical Complication\nfrom Warden Okoro\nConflict, via Police" in effects


async def test_two_players_settle_an_argument_with_no_gm(table):
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(card, "Approach", **BOS)
    await table.alice.click(card, "Resolve")
    assert "Waiting for Bo Reyes to Resolve" in card
    await table.bob.click(card, "Resolve")
    assert table.interactions == 5
    assert "Bo Reyes: Critical Complication" in await table.bob("effects")
    assert "Ada Voss: Trivial" not in await table.bob("effects")
    assert (await table.person("olga").click(card, "Describe")).refused
    form = await table.alice.click(card, "Describe")
    await table.alice.submit(form, **dict.fromkeys(form.fields, "Humiliated"))
    assert card.text.count("Humiliated") == 1, "each describes only what they caused"
    assert "Critical Complication\nHumiliated" in await table.bob("twists")


@pytest.mark.one_database
async def test_agreement_lapses_when_the_stakes_change_and_an_old_copy_cannot_resolve(table):
    old = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(old, "Approach", **BOS)
    await table.bob.click(old, "Resolve")
    resolve = old.button("Resolve")
    new = await behind_more(table.bob, old, "Nudge")
    assert (old.links, old.labels) == ([new.message.id], [])
    await table.bob.click(new, "Escalate")
    assert "Waiting for Ada Voss, Bo Reyes" in new
    warning = await table.alice.click_old(resolve)
    assert warning.refused
    assert "Ada Voss suffers Minor" in warning
    await table.alice.click(warning, "Resolve")
    assert "Waiting for Bo Reyes to" in new


@pytest.mark.one_database
async def test_a_resolve_form_opened_on_other_stakes_shows_the_new_ones_and_keeps_the_narration(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    form, spare = await table.gm.click(card, "Resolve"), await table.gm.click(card, "Resolve")
    await table.alice.click(card, "Escalate")
    warning = await table.gm.submit(form, narration="A long speech")
    assert warning.refused
    assert "Guard suffers Critical" in warning
    await table.gm.fill(warning, "Resolve")
    assert "Resolved" in card
    assert "A long speech" in card
    assert "resolved already" in await table.gm.submit(spare)
    assert card.labels == ["Details", "Describe", "Outcome", "Next round", "Clear Effects", "Undo"]


async def test_a_hidden_npcs_subtle_attack(table):
    await table.gm.imports(CAST, "npc")
    table.interactions = 0
    picks = {"core_value": "Tradition", "profession": "Farmer", "capability": "Bio"}
    opened = await table.gm("conflict", against="Ada", character="zoë", subtle="me", **picks)
    assert opened.private, "Discord shows a command's options beside a public first response"
    assert "sees Zoë O’Neil only as “Someone”" in opened
    card = opened.followup()
    await table.alice.fill(card, "Approach", **ADAS)
    assert "Someone · 8\nNo goal yet: aloud is fine\nFarmer" in card
    assert "only on what the character knows" in card
    await table.gm.fill(card, "Resolve")
    assert table.interactions == 5
    for seen in (card, await table.alice("effects"), await table.alice("log"), await table.gm("status")):
        assert "Zoë" not in seen
    assert "Zoë O’Neil: Critical" in await table.gm("effects")


async def test_a_character_with_gear_against_a_city(table):
    await table.gm.imports(CAST, "npc")
    table.interactions = 0
    card = await table.alice("conflict", against="Port", **ADAS)
    await table.gm.fill(card, "Approach", core_value="Trade", profession="Politics", capability="Cognitech")
    screen = await table.gm.click(card, "More")
    await table.gm.submit(await table.gm.choose(screen, "Gear", "Ada"), gear="5 2")
    assert table.interactions == 6
    assert "Offence (5 + 3) × 5 = 40\nDefence (5 + 3) × 2 = 16" in card
    assert "Port Meridian · 27" in card
    assert "Port Meridian suffers Minor" in card, "Moderate, less a step for Infrastructure"
    assert "Ada Voss suffers Major" in card
    assert "Infrastructure" not in card, "a stored NPC's modifiers are secret"
    await table.gm.click(screen, "Highly parallel")
    assert "Port Meridian · 33" in card


@pytest.mark.one_database
async def test_helpers_third_sides_waivers_and_the_gms_additions(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await table.bob.fill(await table.bob.click(card, "More"), "Join", side="Only help Ada")
    assert "(5 + 3 + 1 teamwork) × 4 = 36" in card
    assert "Bo Reyes suffers" not in card
    await table.gm.fill(
        await table.gm.click(card, "More"), "Add", names="Guard 1 1 1", side="A new side", headcount="12"
    )
    assert "Guard 2 ×12" in card
    assert "Guard 2 suffers Critical from Guard" in await details(table.bob, card)
    await table.alice.fill(card, "Declare", against=["Guard 2"], intent="Nothing")
    assert "Guard 2 suffers nothing (waived) from Ada Voss" in (pairings := await details(table.bob, card))
    assert "Guard suffers Major from Ada Voss" in pairings
    picker = await table.gm.click(card, "Escalate")
    await table.gm.choose(picker, "For whom", "Ada")
    assert "gina for alice" in await table.bob("log")
    await table.gm.click(await table.gm.choose(await table.gm.click(card, "More"), "Act for", "Guard 2"), "Remove")
    assert "Guard 2" not in card


async def test_clashing_goals_are_dropped_and_nudge_pings_whom_the_card_waits_for(table):
    card = await table.alice("conflict", against="Bo", goal="Open it", **ADAS)
    assert table.notices()[-1].pinged == table.bob.member.mention
    card = await behind_more(table.alice, card, "Nudge")
    assert table.notices()[-1].pinged == table.bob.member.mention
    assert (await behind_more(table.alice, card, "Nudge")).refused
    await table.bob.fill(card, "Approach", goal="Burn it", **BOS)
    await table.gm.fill(await table.gm.click(card, "More"), "Clashing goals")
    assert "Burn it" not in card
    assert "Goals clashed" in card
    await table.bob.fill(await table.bob.click(card, "More"), "Goal", goal="Sell it")
    assert "Sell it" in card


@pytest.mark.one_database
async def test_the_gm_supplies_several_missing_approaches_and_goals_in_one_form(table):
    card = await table.gm("conflict", against="party", character="Mob")
    form = await table.gm.click(card, "Resolve")
    ada, bo, mob, *_ = form.fields
    bos = {bo: ["Wit", "Soldier", "Biotech"], mob: "2 1 2"}
    incomplete = await table.gm.submit(form, **bos, **{ada: ["Curiosity", "Researcher"]})
    assert "Ada Voss still needs" in incomplete
    twice = await table.gm.fill(incomplete, "Fix", **{ada: ["Curiosity", "Freedom", "Researcher", "Cognitech"]})
    assert "both Curiosity and Freedom" in twice
    await table.gm.fill(twice, "Fix", **{ada: list(ADAS.values())}, goals="Mob: Loot: all of it\nAda Voss:")
    assert "(5 + 3 + 1 teamwork) × 4 = 36" in await table.bob.click(card, "Details")
    assert "Loot: all of it" in card


async def test_a_slip_in_a_name_is_not_taken_for_a_new_opponent_or_profession(table):
    await table.gm.imports(CAST, "npc")
    assert "Did you mean Warden Okoro?" in await table.alice("conflict", against="Wardn Okoro")
    assert "Did you mean Researcher?" in await table.alice("conflict", against="3 2 4", profession="Reseacher")
    assert "(5 + 0) × 4" in await table.alice("conflict", against="3 2 4", **ADAS | {"profession": "Pilot"})
    offered = await table.alice.suggestions("conflict", "against", "Ward")
    assert list(offered) == ["Warden Okoro (NPC)", "Ward (new opponent)"]
    assert "the GM (Ward)" in await table.alice("conflict", against=offered["Ward (new opponent)"])
    assert list(await table.alice.suggestions("conflict", "against", "Bo Reyes, port")) == [
        "Bo Reyes, Port Meridian (NPC)"
    ]
    assert "Port Meridian" in await table.alice("conflict", against="Bo Reyes, Port Meridian (NPC)")


async def test_undoing_a_resolved_conflict_takes_its_effects_back_and_reopens_the_card(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await table.gm.fill(card, "Resolve")
    await table.gm.click(card, "Undo")
    assert "Resolve" in card.labels
    assert "None" in await table.alice("effects")


async def test_reading_shows_what_the_readers_scores_allow(table):
    await table.gm.imports(CAST, "npc")
    both = await table.alice("read", target="Warden")
    assert both.private
    assert all(part in both for part in ("Metatech 4", "Order 4", "Police 3"))
    nano = await (await table.player("carol", sheet("Cy", "Nanotech 3, Metatech 2")))("read", target="Warden")
    assert "Metatech 4" in nano
    assert "Order" not in nano
    meta = await (await table.player("dan", sheet("Di", "Nanotech 2, Metatech 3")))("read", target="Warden")
    assert "Biotech" not in meta
    assert "Police 3" in meta
    assert (await table.bob("read", target="Warden")).refused
    assert "Ada Voss reads Warden Okoro" in await table.gm("log")
    assert "reads" not in await table.bob("log")


@pytest.mark.one_database
async def test_a_player_can_neither_farm_advantages_alone_nor_walk_away_from_an_npcs_total(table):
    await table.gm.imports(CAST, "npc")
    await table.bob.imports(sheet("Dummy"))
    alone = await table.bob("conflict", against="Bo", **BOS)
    await table.bob.fill(alone, "Approach", **BOS)
    assert "one player's own characters" in await table.bob.click(alone, "Resolve")
    card = await table.alice("conflict", against="Warden", **ADAS)
    cancel = (await table.alice.click(card, "More")).button("Cancel")
    await table.gm.fill(card, "Approach", core_value="Order", profession="Police", capability="Metatech")
    assert "Cancel" not in (await table.alice.click(card, "More")).labels
    assert "Only the GM" in await table.alice.click_old(cancel)


@pytest.mark.one_database
async def test_a_goal_in_the_resolve_form_goes_to_whom_the_form_named(table):
    card = await table.alice("conflict", against="Guard 3 2 4", goal="Get past", **ADAS)
    form = await table.gm.click(card, "Resolve")
    await table.gm.fill(await table.gm.click(card, "More"), "Clashing goals")
    await table.gm.submit(form, goal="Hold the door")
    assert "Guard failed: Hold the door" in card


async def test_namesakes_are_numbered_and_a_big_fight_still_shows_advantages(table):
    card = await table.alice("conflict", against="Guard 1 1 1, guard 1 1 1, Guard 2 1 1 1", **ADAS)
    await table.bob.fill(await table.bob.click(card, "More"), "Join", **BOS)
    assert [name in card for name in ("Guard ·", "guard 2 ·", "Guard 2 2 ·")] == [True] * 3
    await table.alice.fill(card, "Declare", intent="Advantage")
    assert "Takes a Critical Advantage over Guard, guard 2 and Guard 2 2" in card
    assert "Inflicts Critical on Guard, guard 2 and Guard 2 2, with no contest" in card


@pytest.mark.one_database
async def test_a_gm_with_no_character_is_told_to_name_one(table):
    assert "`character`" in await table.gm("conflict", against="Guard")
    assert "`character`" in await table.gm("conflict", against="3 2 4", core_value="1", profession="1", capability="1")
