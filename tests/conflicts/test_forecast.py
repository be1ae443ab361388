"""Knowing one's fate. The outcomes are model-labelled from the rules."""

import pytest

from tests.conflicts.fights import ADAS, WARDENS
from tests.support.sheets import CAST, npc, sheet

pytestmark = pytest.mark.one_database


async def test_the_gm_previews_stored_npcs_and_the_party_at_their_last_approach_or_their_best(table):
    await table.gm.imports(CAST, "npc")
    before = await table.stored()
    best = await table.gm("conflict", against="Ada", character="Warden Okoro", preview=True)
    assert best.private
    assert "(4 + 3) × 4 = 28" in best
    assert "At their best: Ada Voss and Warden Okoro" in best
    assert "Zoë O’Neil · 8" in await table.gm("conflict", against="party", character="Zoë", preview=True)
    assert await table.stored() == before
    await table.gm.does("conflict", against="Ada", character="Warden", **WARDENS | {"capability": "Biotech"})
    last = await table.gm("conflict", against="Ada", character="Warden", preview=True)
    assert "(4 + 3) × 3 = 21" in last
    assert "As they last fought: Warden Okoro" in last


async def test_a_player_sees_as_much_of_their_fate_as_they_can_read(table):
    await table.gm.imports(CAST, "npc")
    nano = await table.player("carol", sheet("Cy", "Nanotech 3, Metatech 2"))
    meta = await table.player("dan", sheet("Di", "Nanotech 2, Metatech 3"))
    for reader, fate in (
        (table.alice, "Narrow victory for Ada Voss"),
        (nano, "Cy 21\n🟧 Warden Okoro 0–40\nVictory with no contest to Decisive defeat"),
        (meta, "Di 21\n🟧 Warden Okoro 7–35\nVictory with no contest to Decisive defeat"),
    ):
        assert fate in await reader("conflict", against="Warden", preview=True)
        assert fate in await reader("read", target="Warden")
    assert "has neither" in await table.bob("conflict", against="Warden", preview=True)
    assert "Crushing" in await table.bob("conflict", against="Ada", preview=True), "a player's sheet is public"
    assert "Zoë O" not in await table.alice("conflict", against="Zoë", preview=True, **ADAS)


@pytest.mark.parametrize("reads", ["Nanotech", "Metatech"])
async def test_what_a_reader_cannot_read_changes_nothing_that_they_see(table, reads):
    reader, seen = await table.player("carol", sheet("Cy", f"{reads} 3")), set()
    for score, more in ((1, ""), (0, ""), (5, "Infrastructure: 2"), (3, "Competitive Advantage: Spy, Biotech")):
        body, mind = (3, score) if reads == "Nanotech" else (max(1, score), 3)
        ratings = (f"Biotech {max(1, body - 1)}, Metatech {body}", f"Order {mind}", f"Police {mind}, Spy {mind}")
        await table.gm.imports(npc("Warden", *ratings, more), "npc")
        seen |= {
            (await reader("conflict", against="Warden", preview=True)).raw + (await reader("read", target="Warden")).raw
        }
        await table.gm.does(
            "conflict", against="Bo", character="Warden", core_value="None", profession="Spy", capability="Biotech"
        )
    assert len(seen) == 1
    assert "range of outcomes" in seen.pop()


async def test_a_preview_is_short_on_a_phone(table, phone):
    await table.gm.imports(npc("Dock Wardens"), "npc")
    partial_reader = await table.player("carol", sheet("Cy", "Nanotech 3, Metatech 2"))
    for reader, most in ((partial_reader, 9), (table.alice, 16)):
        assert await phone.rows(await reader("conflict", against="Dock", preview=True)) <= most
