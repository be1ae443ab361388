"""The bot finds whoever must act."""

import pytest

from tests.support.moves import spend

pytestmark = pytest.mark.one_database
ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
BOS = {"core_value": "Loyalty", "profession": "Soldier", "capability": "Biotech"}


def pings(table, channel=None):
    return [seen for seen in table.posted(channel) if seen.pinged]


async def test_one_look_finds_all_that_waits_in_three_threads_and_does_it_there_and_then(table):
    threads = [await table.thread(table.channel, name) for name in "abc"]
    cards = [await table.gm.at(thread)("conflict", against="Ada", character="Guard 3 2 4") for thread in threads[:2]]
    offer = await table.gm.at(threads[2])("gm bad-luck", character="Ada", level="moderate", description="Rain")
    assert "Waiting for you" not in await table.bob("twists")
    me = await table.alice("twists")
    assert me.text.startswith("⏳ Waiting for you")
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


async def test_one_line_with_a_link_pings_just_whoever_is_next(table):
    gm, alice, bob = (person.member.mention for person in (table.gm, table.alice, table.bob))
    card = await table.gm("conflict", against="party", character="Mob 2 1 2")
    assert card.pinged == f"{alice} {bob}"
    await table.alice.fill(card, "Approach", **ADAS)
    assert pings(table) == [], "the turn hasn't passed"
    await table.bob.fill(card, "Approach", **BOS)
    await table.gm.fill(card, "Resolve")
    ready, result = pings(table)
    assert (ready.pinged, result.pinged) == (gm, f"{alice} {bob}")
    assert "the stakes are ready" in ready
    assert all((seen.links, len(seen.text.splitlines())) == ([card.message.id], 1) for seen in (ready, result))


async def test_a_player_is_pinged_for_what_others_do_to_them_or_undo_for_them(table):
    alice = table.alice.member.mention
    assert (await spend(table.alice)).pinged == ""
    assert (await table.gm("undo")).pinged == alice
    assert (await spend(table.bob, theme="Action", target="Ada")).pinged == alice
    assert (
        await table.gm("gm effect", character="Ada", level="minor", kind="advantage", description="x")
    ).pinged == alice
    assert (await table.gm("scene")).pinged == ""


async def test_an_answer_gets_a_line_only_if_its_card_has_scrolled_away(table):
    trouble = {"character": "Bo", "level": "trivial", "description": "Rain"}
    assert not (await table.bob.click(await table.gm("gm bad-luck", **trouble), "Accept")).result.followups
    offer = await table.gm("gm bad-luck", **trouble)
    for _ in range(3):
        await table.gm.does("scene")
    line = (await table.bob.click(offer, "Accept")).followup()
    assert (line.links, line.pinged, line.private) == ([offer.message.id], table.gm.member.mention, False)


async def test_the_gm_can_turn_pings_off(table):
    assert "Pings are off" in await table.gm("game settings", pings=False)
    assert "pings: off" in await table.bob("game settings")
    card = await table.gm("conflict", against="Ada", character="Mob 2 1 2")
    await table.alice.fill(card, "Approach", **ADAS)
    await table.gm.fill(card, "Resolve")
    await table.gm.does("gm twists", character="Bo", amount=1)
    assert pings(table) == []


async def test_waiting_bad_luck_names_the_core_value_that_it_pays_for(table):
    await table.gm.does("gm bad-luck", character="Ada", level="moderate", description="Rain", core_value="Curiosity")
    assert "+ Curiosity 1 = +" in await table.alice("twists")
