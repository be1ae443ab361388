"""Ready, players who are away, and whom a conflict waits for."""

import pytest
from sqlalchemy import update

from bot.cogs.conflicts import ConflictAction
from bot.ui import CustomId
from engine.store.tables import seat
from tests.conflicts.fights import ADAS, BOS, behind_more, brawl, duel, give, waits
from tests.support.sheets import sheet

pytestmark = pytest.mark.one_database


async def by_post(table):
    await table.gm.does("game settings", pace="by-post")
    return await brawl(table, [(table.alice, ADAS), (table.bob, BOS)])


async def set_away(table, name):
    await table.database.write(
        lambda connection: connection.execute(update(seat).filter_by(name=name).values(away=True))
    )


def who_is_ready(card):
    return [line.split()[1] for line in card.text.splitlines() if line.endswith("✅ Ready")]


async def test_the_players_are_awaited_until_they_are_ready_and_then_the_gm(table):
    card = await by_post(table)
    assert await waits(table) == [("READY", "alice"), ("READY", "bob")]
    assert (await table.gm.click(card, "Ready")).refused
    await table.alice.click(card, "Ready")
    assert who_is_ready(card) == ["Ada"]
    assert "Not Ready: Bo Reyes" in card
    await table.restart()
    await table.bob.click(card, "Ready")
    assert await waits(table) == [("RESOLVE", "GM")]
    await table.gm.fill(card, "Resolve", narration="They scatter.")
    assert "Resolved" in card


async def test_a_change_of_stakes_takes_back_the_readiness_of_just_those_that_it_touches(table):
    await give(table, "Bo", "A limp")
    card = await by_post(table)

    async def all_ready():
        for player in (table.alice, table.bob):
            await player.click_old(card.button("Ready"))
            if "Ready" not in card.labels:
                break
        assert who_is_ready(card) == ["Ada", "Bo"]

    await all_ready()
    await table.alice.fill(card, "Declare", intent="Advantage")
    assert who_is_ready(card) == ["Bo"]
    await all_ready()
    await table.gm.choose(await table.gm.click(card, "More"), "Count", "A limp")
    assert who_is_ready(card) == ["Ada"]
    await all_ready()
    await table.alice.submit(await behind_more(table.alice, card, "Title"), title="The riot")
    assert who_is_ready(card) == ["Ada", "Bo"]
    await table.alice.click(card, "Escalate")
    assert who_is_ready(card) == []


async def test_nobody_is_made_ready_at_stakes_that_they_have_not_seen(table):
    card = await by_post(table)
    old = card.button("Ready")
    await table.alice.click(card, "Escalate")
    warning = await table.bob.click_old(old)
    assert "The stakes have changed" in warning
    assert who_is_ready(card) == []
    await table.bob.click(warning, "Ready")
    elsewhere = CustomId(ConflictAction.READY, CustomId.read(old["custom_id"]).ref)
    stakes = await table.alice.click_old({"custom_id": str(elsewhere)})
    assert "Inflicts Critical" in stakes
    assert not stakes.refused
    await table.alice.click(stakes, "Ready")
    assert who_is_ready(card) == ["Ada", "Bo"]


async def test_resolving_before_all_are_ready_asks_first_and_says_who_is_away(table):
    card = await by_post(table)
    await set_away(table, "bob")
    await table.alice.fill(card, "Declare", description="Cowed")
    assert await waits(table) == [("READY", "alice")]
    question = await table.gm.fill(card, "Resolve", narration="They scatter.")
    assert "Not ready at these stakes: Ada Voss.\nAway, and not waited for: Bo Reyes." in question
    assert "Away: Bo Reyes" in card
    await table.gm.click(question, "Resolve anyway")
    assert "They scatter." in card


async def test_stakes_that_the_resolve_form_changes_were_not_accepted(table):
    await give(table, "Bo", "A limp")
    card = await by_post(table)
    for player in (table.alice, table.bob):
        await player.click(card, "Ready")
    question = await table.gm.fill(card, "Resolve", counted=["A limp"])
    assert "Not ready at these stakes: Bo Reyes.\nYour Effects that count changed the stakes" in question
    assert "behind the card's More" in question
    await table.gm.choose(await table.gm.click(card, "More"), "Count", "A limp")
    assert await waits(table) == [("READY", "bob")]
    assert "changed the stakes" not in await table.gm.fill(card, "Resolve")


async def test_the_stakes_in_me_lead_to_escalate_and_declare(table):
    await by_post(table)
    stakes = await table.alice.click(await table.alice("twists"), "See stakes")
    assert stakes.labels == ["Ready", "Show the card"]
    card = await table.alice.click(stakes, "Show the card")
    assert {"Escalate", "Declare", "Ready"} < set(card.labels)


async def test_the_gm_is_awaited_in_place_of_a_player_who_is_away(table):
    await set_away(table, "bob")
    card = await duel(table, "Bo")
    assert "Approach from the GM (Bo Reyes)" in card
    assert [notice.pinged for notice in table.notices() if "is away" in notice] == [table.gm.member.mention]
    await table.gm.fill(card, "Approach", **BOS)
    assert "Away: Bo Reyes" in card
    assert await waits(table) == [("RESOLVE", "GM")]


async def test_after_a_clash_each_is_awaited_until_they_give_a_goal(table):
    card = await duel(table, "Bo", goal="Open it")
    await table.bob.fill(card, "Approach", goal="Burn it", **BOS)
    await table.gm.fill(await table.gm.click(card, "More"), "Clashing goals")
    assert await waits(table) == [("GOAL", "alice"), ("GOAL", "bob")]
    await table.bob.fill(card, "Goal", goal="Sell it")
    assert "Goals clashed. Waiting for a new Goal from Ada Voss" in card
    assert await waits(table) == [("GOAL", "alice")]
    await table.alice.fill(card, "Approach", goal="Read it")
    assert "clashed" not in card
    assert await waits(table) == [("RESOLVE", "alice"), ("RESOLVE", "bob")]


async def test_a_gm_with_a_character_is_told_when_the_others_are_ready(table):
    await table.gm.imports(sheet("Gus"))
    card = await by_post(table)
    await table.gm.fill(card, "Approach", **BOS)
    for player in (table.alice, table.bob):
        await player.click(card, "Ready")
    assert await waits(table) == [("RESOLVE", "GM")]
    assert table.notices()[-1].pinged == table.gm.member.mention


async def test_someone_who_missed_the_end_reads_how_it_ended_in_me(table):
    card = await by_post(table)
    await table.gm.click(await table.gm.fill(card, "Resolve"), "Resolve anyway")
    assert "vs Rioters Open\n✅ Ada Voss and Bo Reyes succeeded: Calm them" in await table.bob("twists")
