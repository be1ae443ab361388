"""What the card says of the numbers."""

import pytest

from tests.conflicts.fights import ADAS, BOS, details
from tests.support.sheets import npc, sheet

pytestmark = pytest.mark.one_database


async def test_the_gauge_leans_to_the_leader_by_one_cell_a_band(table):
    for against, own_cells in (("4 4 4", 5), ("4 3 4", 6), ("3 2 4", 7), ("2 2 4", 8), ("1 1 1", 9), ("5 5 5", 3)):
        card = await table.alice("conflict", against=against, **ADAS)
        assert f"\n{'🔵' * own_cells}{'🟧' * (10 - own_cells)}\n" in card


async def test_a_big_fight_shows_every_stake_under_its_player(table):
    card = await table.alice("conflict", against="Rat 1 1 1, Giant 5 5 5, Cat 1 1 1", **ADAS)
    await table.bob.fill(
        await table.bob.click(card, "More"), "Join", core_value="Wit", profession="Soldier", capability="Biotech"
    )
    assert card.text.splitlines()[3:8] == [
        "▼ Suffers Major from Giant",
        "▼ Suffers nothing from Rat and Cat",
        "→ Inflicts Critical on Rat and Cat, with no contest",
        "→ Inflicts Minor on Giant",
        "via Researcher",
    ]


async def test_details_say_how_close_the_next_outcome_is(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    assert "Ada Voss is 8 short of Crushing" in await details(table.alice, card)


async def test_the_omnicompetent_have_two_in_any_profession(table):
    carol = await table.player("carol", sheet("Cy", more="Expertise: Omnicompetent"))
    typed = await carol("conflict", against="3 2 4", core_value="Wit", profession="Pilot", capability="Biotech")
    assert "(1 + 2) × 2" in typed
    picked = await carol("conflict", against="3 2 4")
    await carol.fill(picked, "Approach", core_value="Wit", profession="Another", capability="Biotech")
    assert "(1 + 2) × 2" in picked


async def test_numbers_that_a_player_types_are_marked(table):
    assert "scores by hand" in await table.alice("conflict", against="3 2 4", **ADAS | {"profession": "5"})
    assert "scores by hand" not in await table.alice("conflict", against="3 2 4", **ADAS)


async def test_the_profession_shows_where_an_effect_is_declared_and_recorded(table):
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(card, "Approach", core_value="Wit", profession="Soldier", capability="Biotech")
    assert "Researcher" in str((await table.alice.click(card, "Declare")).result.modal)
    await table.gm.fill(card, "Resolve")
    for command in ("twists", "effects", "log"):
        assert "via Researcher" in await table.bob(command)


async def test_the_gm_can_make_a_participant_a_helper(table):
    card = await table.alice("conflict", against="Guard 3 2 4, Dog 1 1 1", **ADAS)
    await table.gm.submit(await table.gm.choose(await table.gm.click(card, "More"), "Gear", "Dog"), role="Only helps")
    assert "(3 + 2 + 1 teamwork) × 4" in card
    assert "Dog suffers" not in card


async def test_an_appeal_to_a_stored_npcs_core_value_asks_first_and_is_shown_without_its_rating(table):
    await table.gm.imports(npc("Warden"), "npc")
    card = await table.alice("conflict", against="Warden", **ADAS)
    await table.gm.fill(card, "Approach", core_value="Order", profession="Police")
    form = await table.gm.choose(await table.gm.click(card, "More"), "Modifiers", "Warden")
    question = await table.gm.submit(form, appeal="+3")
    assert "Warden has a Core Value of 3" in question
    assert "appeal" not in card
    await table.gm.click(question, "Go ahead")
    assert "(5 + 3 + appeal) × 4 = 44" in card


async def test_a_losers_line_tells_of_a_defeat(table):
    card = await table.gm("conflict", against="party", character="Giant 5 5 5")
    for player, picks in ((table.alice, ADAS), (table.bob, BOS)):
        await player.fill(card, "Approach", **picks)
    assert "▼ Suffers Moderate\n→ Inflicts Minor" in card
    assert "▼ Suffers Critical, at their mercy\n→ Inflicts nothing" in card
    assert "ictory" not in card


async def test_two_opponents_are_never_at_each_others_mercy(table):
    card = await table.gm("conflict", against="Glass 3 2 4", character="Cannon 3 2 4")
    for name in ("Glass", "Cannon"):
        await table.gm.submit(await table.gm.choose(await table.gm.click(card, "More"), "Gear", name), gear="5 1")
    assert card.text.count("suffers Critical") == 2
    assert "mercy" not in card
