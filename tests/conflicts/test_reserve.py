"""The Reserve that escalating costs, and when it is given back."""

from tests.conflicts.fights import ADAS, BOS, behind_more
from tests.support.sheets import npc


async def test_escalation_costs_reserve_once_a_side_locks_the_core_value_and_cancel_refunds_it(table):
    card = await table.alice("conflict", against="Guard 2 2 4", escalate="me", **ADAS)
    await table.bob.fill(await table.bob.click(card, "More"), "Join", **BOS)
    assert "escalated already" in await table.bob.click(card, "Escalate")
    assert "Core Value of 3" in await table.gm.click(card, "Escalate")
    panel = await table.gm.choose(await table.gm.click(card, "More"), "Act for", "Ada")
    assert "locked" in await table.gm.fill(panel, "Approach", core_value="Freedom")
    assert "1 of 2" in await table.alice("twists")
    assert "Cancel" not in (await table.bob.click(card, "More")).labels
    assert "Only the GM" in await table.bob.click_old((await table.alice.click(card, "More")).button("Cancel"))
    await behind_more(table.gm, card, "Cancel")
    assert "cancelled" in card
    assert "2 of 2" in await table.alice("twists")


async def test_a_stored_npcs_reserve_is_tracked(table):
    await table.gm.imports(npc("Warden", "Metatech 2"), "npc")
    options = {
        "against": "Ada",
        "character": "Warden",
        "core_value": "Order",
        "profession": "Police",
        "capability": "Meta",
    }
    await table.gm.does("conflict", escalate="me", **options)
    assert "No Reserve" in await table.gm("conflict", escalate="me", **options)
    assert (await table.gm("gm reserve", character="Warden", amount=1)).private
    await table.gm.does("conflict", escalate="me", **options)


async def test_conflicts_outlive_sessions_but_old_reserve_is_not_refunded(table):
    first = await table.alice("conflict", against="Guard 3 2 4", escalate="me", **ADAS)
    await table.bob.does("conflict", against="Dog 1 1 1", **BOS)
    await table.gm.does("session end")
    await table.gm.does("session start")
    await table.alice.does("reserve", reason="Sprint")
    assert "open conflict" in await table.alice("character retire")
    shown = first.text
    called_up = await table.bob.call_up("Guard")
    assert called_up.text == shown
    await behind_more(table.alice, called_up, "Cancel")
    assert "1 of 2" in await table.alice("twists")
