"""Which Effects count in a conflict, and for how much."""

import pytest

from tests.conflicts.fights import ADAS, BOS, details, duel, give, ticked
from tests.support.sheets import CAST, sheet


async def clear(table, words):
    menu = await table.gm("effects")
    options = next(one["options"] for one in menu.controls if one.get("placeholder", "").startswith("Clear"))
    await table.gm.choose(menu, "Clear", next(option["value"] for option in options if words in str(option)))


async def test_a_counted_effect_that_is_cleared_stops_counting_until_that_is_undone(table):
    await give(table, "Ada", "Concussed")
    card = await duel(table)
    await table.gm.choose(await table.gm.click(card, "More"), "Count", "Concussed")
    assert "(5 + 3 − 1 “Concussed”) × 4 = 28" in card
    await clear(table, "Concussed")
    assert "(5 + 3) × 4 = 32" in card
    await table.gm.does("undo")
    assert "= 28" in card
    await clear(table, "Concussed")
    await table.gm.fill(card, "Resolve")
    assert "Guard suffers Major" in card


async def test_a_resolved_conflict_keeps_its_result_when_a_counted_effect_is_cleared(table):
    await give(table, "Ada", "Concussed")
    card = await duel(table)
    await table.gm.fill(card, "Resolve", counted=["Concussed"])
    await clear(table, "Concussed")
    for seen in (card, await table.alice.click(card, "Details")):
        assert "(5 + 3 − 1 “Concussed”) × 4 = 28" in seen


@pytest.mark.one_database
async def test_the_form_shows_each_level_and_an_advantage_may_count_two_within_the_adjustment(table):
    await give(table, "Ada", "High ground", "advantage", "major")
    await give(table, "Ada", "A map", "advantage")
    card = await duel(table)
    form = await table.gm.click(card, "Resolve")
    assert form.fields["counted"]["options"][0]["description"] == "Major Advantage, +1"
    panel = await table.gm.click(card, "More")
    await table.gm.choose(panel, "Count", "High ground")
    await table.gm.choose(panel, "Count", "Make it +2")
    assert "(5 + 3 + 2 “High ground”) × 4 = 40" in card
    assert ticked(await table.gm.click(card, "Resolve"), "counted") == ["+2 ▲ Ada Voss: High ground"]
    await table.gm.fill(card, "Resolve", counted=["+2 ▲ Ada Voss: High ground", "A map"])
    assert "(5 + 3 + 2 “A map”, “High ground”) × 4 = 40" in card


async def test_an_effect_on_the_world_counts_for_one_participant_and_against_another(table):
    await give(table, "the world", "Thick fog")
    card = await duel(table)
    form = await table.gm.choose(await table.gm.click(card, "More"), "Count", "Thick fog")
    both_ways = await table.gm.submit(form, size2=["Ada"], **{"size-1": ["Ada"]})
    assert "two lists" in both_ways
    await table.gm.fill(both_ways, "Fix", **{"size-1": ["Guard"]})
    assert "(5 + 3 + 2 “Thick fog”) × 4 = 40" in card
    assert "(3 + 2 − 1 “Thick fog”) × 4 = 16" in card
    form = await table.gm.click(card, "Resolve")
    assert len(ticked(form, "counted")) == 2
    await table.gm.submit(form, counted=["Against Ada", "For Guard"])
    assert "(5 + 3 − 1 “Thick fog”) × 4 = 28" in card
    assert "(3 + 2 + 1 “Thick fog”) × 4 = 24" in card


@pytest.mark.one_database
async def test_eight_characters_with_four_effects_each_can_all_be_counted(table):
    for number in range(6):
        await table.player(f"player{number}", sheet(f"Hero {'ABCDEF'[number]}"))
    for harm in ("Cold", "Lost", "Tired", "Wet"):
        await give(table, "party", harm)
    card = await table.gm("conflict", against="party", character="Storm 3 2 4")
    panel = await table.gm.click(card, "More")
    assert "7 more" in panel.labels[0]
    for _ in range(25):
        await table.gm.choose(panel, "Count", "☐")
    await table.gm.click(panel, "Next")
    for _ in range(7):
        await table.gm.choose(panel, "Count", "☐")
    assert panel.text.count("4 Effects counted") == 8


async def test_a_secret_effect_shows_the_table_only_a_changed_total_whoever_presses(table):
    await give(table, "Ada", "Poisoned", secret=True)
    card = await duel(table, "Bo")
    await table.bob.fill(card, "Approach", **BOS)
    log = (await table.alice("log")).text
    await table.gm.choose(await table.gm.click(card, "More"), "Count", "Poisoned")
    assert (await table.alice("log")).text == log
    assert "− 1 “Poisoned”" in await details(table.gm, card)
    assert "Poisoned" not in str((await table.alice.click(card, "Approach")).result.modal)
    seen = [card.text, (await details(table.alice, card)).text]
    for player in (table.alice, table.bob):
        await player.click(card, "Resolve")
    assert "Resolved" in card
    for text in (*seen, card.text, (await table.alice.click(card, "Details")).text):
        assert "Ada Voss · 28" in text
        assert not any(tell in text for tell in ("Poisoned", "counted", "(5 + 3", "−1"))
    assert b"Poisoned" not in (await (await table.alice("game export")).file())[1]


@pytest.mark.one_database
async def test_a_brawl_does_not_count_a_secret_effect_aloud(table):
    await table.gm.imports(CAST, "npc")
    await give(table, "the world", "A traitor", secret=True)
    card = await table.gm("conflict", against="party", character="Mob 2 1 2")
    for player, picks in ((table.alice, ADAS), (table.bob, BOS)):
        await player.fill(card, "Approach", **picks)
    await table.gm.fill(card, "Resolve", counted=["Against Bo"])
    assert "Bo Reyes · 14" in card
    assert "counted" not in card
    assert "traitor" not in card.text + (await table.bob.click(card, "Details")).text
