"""**Me** finds all that waits for someone."""

import pytest

pytestmark = pytest.mark.one_database
ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}


async def test_one_look_finds_all_that_waits_in_three_threads_and_does_it_there_and_then(table):
    threads = [await table.thread(table.channel, name) for name in "abc"]
    cards = [await table.gm.at(thread)("conflict", against="Ada", character="Guard 3 2 4") for thread in threads[:2]]
    offer = await table.gm.at(threads[2])("gm bad-luck", character="Ada", level="moderate", description="Rain")
    assert "Waiting for you" not in await table.bob("twists")
    me = await table.alice("twists")
    assert "⏳ Waiting for you" in me
    assert sorted(me.links) == sorted(seen.message.id for seen in (*cards, offer))
    await table.alice.click(me, "Accept")
    assert ("accepts Bad Luck" in offer, me.twists, len(me.links)) == (True, 10, 2)
    first = me.button("Approach")
    await table.alice.submit(await table.alice.click_old(first), **ADAS)
    assert me.links == [cards[1].message.id]
    gms = await table.gm("twists")
    assert gms.links == [cards[0].message.id]
    await table.gm.fill(gms, "Resolve")
    assert ("Resolved" in cards[0], "Nothing is waiting" in gms) == (True, True)


async def test_waiting_bad_luck_names_the_core_value_that_it_pays_for(table):
    await table.gm.does("gm bad-luck", character="Ada", level="moderate", description="Rain", core_value="Curiosity")
    assert "+ Curiosity 1 = +" in await table.alice("twists")


@pytest.mark.one_database
async def test_the_board_counts_the_waits_of_conflicts_that_it_does_not_list(table):
    for beast in ("Wolf", "Bear", "Hawk", "Lynx", "Crow"):
        await table.gm.does("conflict", against="Bo", character=f"{beast} 1 1 1")
    assert "…and 2 more" in await table.gm("status")
