"""A game that is played over days: reminders, and catching up."""

import pytest

from tests.notices.phones import ADAS, BOS, OVER, pass_hours, told
from tests.support.moves import spend

one_database = pytest.mark.one_database
ALICES = "@alice, Ada Voss is offered Bad Luck: Rain."
REMINDER = f"⏰ Still waiting after a day:\n@bob, Bo Reyes is in peril: Vacuum.\n{ALICES}"


async def two_waits(table, pace="by-post"):
    await table.gm.does("game settings", pace=pace)
    peril = await table.gm.does("gm cutscene", character="Bo", hazard="Vacuum")
    await table.gm.does("gm bad-luck", character="Ada", level="minor", description="Rain")
    return peril


async def test_waits_of_a_day_are_reminded_of_once_in_one_message_across_restarts(table):
    peril = await two_waits(table)
    before = told(table)
    await pass_hours(table, 23)
    await table.restart()
    assert told(table) == before
    await pass_hours(table, 2)
    assert told(table)[-3:] == [OVER, OVER, REMINDER]
    await table.restart()
    await pass_hours(table, 48)
    assert len(told(table)) == len(before) + 1
    await table.bob.click(peril, "Accept fate")
    assert told(table)[len(before)] == f"⏰ Still waiting after a day:\n{ALICES}"


@one_database
async def test_a_live_table_gets_no_reminder(table):
    await two_waits(table, "live")
    before = told(table)
    await pass_hours(table, 25)
    assert told(table) == before


@one_database
async def test_a_process_reminds_only_the_servers_of_its_own_shards(table):
    await two_waits(table)
    before = told(table)
    bot, other_shard = table.env.bot, 1 - (table.guild.id >> 22) % 2
    bot.settings = bot.settings.model_copy(update={"shard_count": 2, "shard_ids": [other_shard]})
    await pass_hours(table, 25)
    assert told(table) == before
    await table.restart()
    assert told(table)[-1] == REMINDER


@one_database
async def test_me_opens_with_what_happened_to_you_and_your_scene_since_you_acted(table):
    await table.gm.does("game settings", pace="by-post")
    await table.gm.does("gm twists", character="Ada", amount=-1)
    await spend(table.alice)
    assert "Since you last acted" not in await table.alice("twists")
    seen = await spend(table.bob, theme="Action")
    thread = await table.thread(table.channel)
    await table.gm.at(thread).does("scene", who="Bo")
    await spend(table.bob.at(thread), theme="Action", level="trivial")
    await table.gm.does("gm effect", character="Ada", level="major", kind="advantage", description="Hex", secret=True)
    gift = await table.gm.does("gm twists", character="Ada", amount=1)
    me = await table.alice("twists")
    missed = me.text[: me.text.index("\nAda Voss\n")].splitlines()
    assert missed[0] == "Since you last acted"
    assert (len(missed), me.links) == (3, [seen.message.id, gift.message.id])
    await table.gm.does("game settings", pace="live")
    assert "Since you last acted" not in await table.alice("twists")


@one_database
async def test_each_is_asked_to_be_ready_and_the_gm_is_told_once_all_are(table):
    await table.gm.does("game settings", pace="by-post")
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(card, "Approach", **BOS)
    assert told(table)[-1] == "@alice, is Ada Voss ready to face Bo Reyes?"
    await table.bob.click(card, "Ready")
    stakes = await table.alice.click(await table.alice("twists"), "See stakes")
    assert (stakes.private, "Critical" in stakes) == (True, True)
    await table.alice.click(stakes, "Ready")
    assert told(table)[-2:] == [OVER, "@gina, the stakes are ready for Ada Voss and Bo Reyes."]


async def four_things_about_bo(table):
    for _ in range(4):
        await table.bob.does("take-complication", level="trivial", description="A stubbed toe")


@one_database
async def test_me_keeps_your_own_defeat_among_newer_things(table):
    await table.gm.does("game settings", pace="by-post")
    await table.alice.click(await table.alice("twists"), "Away")
    card = await table.gm("conflict", character="Ada", against="Ogre 5 5 5", title="The bridge", **ADAS)
    await table.gm.fill(card, "Resolve")
    for _ in range(4):
        await table.gm.does("gm twists", character="Ada", amount=-1)
    await four_things_about_bo(table)
    me = await table.alice("twists")
    assert ("The bridge" in me, me.text.count("The GM takes"), "Bo Reyes" in me) == (True, 3, False)


@one_database
async def test_me_says_what_took_your_ready_back_for_as_long_as_it_is_needed(table):
    await table.gm.does("game settings", pace="by-post")
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await table.alice.click(card, "Ready")
    await table.bob.fill(await table.bob.click(card, "More"), "Join", side="Ada", **BOS)
    await four_things_about_bo(table)
    assert "Bo Reyes joins a conflict Open\nYour stakes changed" in await table.alice("twists")
    await table.gm.click(await table.gm.fill(card, "Resolve"), "Resolve anyway")
    assert "Your stakes changed" not in await table.alice("twists")


@one_database
async def test_the_gms_me_keeps_an_escalation_in_any_scene(table):
    await table.gm.does("game settings", pace="by-post")
    thread = await table.thread(table.channel)
    await table.gm.at(thread).does("scene", who="Ada")
    alice = table.alice.at(thread)
    await alice.click(await alice("conflict", against="Guard 3 2 4", **ADAS), "Escalate")
    await four_things_about_bo(table)
    assert "Ada Voss escalates" in await table.gm("twists")
