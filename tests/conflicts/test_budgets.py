"""How many rows a card takes on a phone, and how many commands, clicks and forms a conflict takes."""

import pytest

from tests.conflicts.fights import ADAS, BOS, WARDENS, brawl, four_players, keys
from tests.support.sheets import CAST

pytestmark = pytest.mark.one_database
TEN_WORDS = "Disarmed and locked in the cold store until the morning"
BUTTONS = ["Approach", "Escalate", "Declare", "Resolve", "More"]
BUTTONS_BY_POST = ["Approach", "Escalate", "Declare", "Ready", "Resolve", "More"]


async def test_a_duel_at_its_stakes_has_sixteen_rows_and_five_buttons(table, phone):
    card = await table.alice("conflict", against="Guard 3 2 4", goal="Get past", escalate="me", **ADAS)
    await table.alice.fill(card, "Declare", description=TEN_WORDS)
    assert await phone.rows(card) <= 16
    assert card.labels == BUTTONS
    await table.gm.does("game settings", pace="by-post")
    assert await phone.rows(card) <= 16
    assert card.labels == BUTTONS_BY_POST


async def test_four_against_a_crowd_have_twenty_four_rows_and_the_same_buttons(table, phone):
    players = await four_players(table)
    card = await table.gm("conflict", against="party", character="40 rioters 2 1 2", goal="Loot the hall")
    for (player, picks), goal in zip(players, ("Calm them", "Bar the door", "Find the leader", "Get out"), strict=True):
        await player.fill(card, "Approach", **picks, goal=goal)
    await table.alice.click(card, "Escalate")
    await table.bob.fill(card, "Declare", description=TEN_WORDS)
    assert await phone.rows(card) <= 24
    assert card.labels == BUTTONS
    await table.gm.does("game settings", pace="by-post")
    await table.alice.click(card, "Ready")
    assert await phone.rows(card) <= 24
    assert card.labels == BUTTONS_BY_POST


async def test_four_against_a_crowd_take_eleven_and_need_no_picks_the_second_time(table):
    players = await four_players(table)
    first = await brawl(table, players)
    await table.gm.fill(first, "Resolve")
    table.interactions = 0
    second = await brawl(table, [(player, {}) for player, _ in players])
    await table.gm.fill(second, "Resolve")
    assert table.interactions == 11
    assert second.text == first.text


async def test_a_duel_with_a_stored_npc_takes_five_and_no_picks_the_second_time(table):
    await table.gm.imports(CAST, "npc")
    for adas, wardens in ((ADAS, list(WARDENS.values())), ({}, None)):
        table.interactions = 0
        card = await table.alice("conflict", against="Warden")
        await table.alice.fill(card, "Approach", **adas)
        form = await table.gm.click(card, "Resolve")
        await table.gm.submit(form, **dict.fromkeys(keys(form, "picks"), wardens))
        assert table.interactions == 5
        assert "Resolved · Narrow victory for Ada Voss" in card
        assert "Warden Okoro · 28" in card


async def test_four_against_a_crowd_as_one_team_take_five(table):
    await four_players(table)
    table.interactions = 0
    card = await table.gm("conflict", against="party", character="40 rioters 2 1 2", team="them")
    assert table.notices()[-1].pinged.count("<@") == 4, "any of them may lead"
    await table.bob.fill(card, "Approach", **BOS)
    await table.gm.fill(card, "Resolve")
    assert table.interactions == 5
    assert "(4 + 3 + 2 teamwork) × 2 = 18" in card
    assert "helped by Ada Voss, Cy and Di" in card


async def test_one_mistake_in_a_resolved_brawl_takes_four_and_nothing_is_typed_again(table):
    card = await brawl(table, await four_players(table))
    await table.bob.fill(card, "Declare", intent="Advantage", description="Their respect")
    form = await table.gm.click(card, "Resolve")
    effects = form.fields["effects"]["value"].replace("Cy (from Rioters):", "Cy (from Rioters): A black eye")
    await table.gm.submit(form, narration="They scatter.", effects=effects)
    table.interactions = 0
    await table.gm.click(card, "Undo")
    await table.gm.submit(await table.gm.choose(card, "Mend", "Di: approach"), core_value="Thrift")
    await table.gm.click(card, "Resolve as before")
    assert table.interactions == 4
    for kept in ("Resolved", "They scatter.", "Loot the hall", "Calm them", "Their respect", "A black eye", "Di · 14"):
        assert kept in card
    assert (await table.gm("effects")).text.count("A black eye") == 1


async def test_healing_an_effect_by_a_step_takes_three(table):
    await table.gm.does("gm effect", character="Ada", level="major", kind="complication", description="A broken arm")
    table.interactions = 0
    receipt = await table.gm.click(await table.gm.choose(await table.gm("effects"), "Heal", "Ada"), "Step down")
    assert table.interactions == 3
    assert "Ada Voss's Major Complication is now Moderate" in receipt
    assert "Moderate Complication\nA broken arm" in await table.alice("effects")
