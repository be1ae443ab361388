"""The process is killed or stopped, and started again."""

import asyncio
import random
import signal

from tests.faults import storms
from tests.faults.audit import audit, query, ticked_off
from tests.faults.errands import away_and_back, note
from tests.faults.rig import rigged


async def test_a_kill_under_load_loses_and_doubles_nothing(database_url, tmp_path):
    async with rigged(database_url, tmp_path) as rig:
        fates = await storms.kills(rig, 2, random.Random(1), errands=[away_and_back, note])
        assert min(fates.commands["confirmed"], fates.steps.total(), fates.notices["sent"]) > 0
        assert " ERROR " not in rig.log, rig.log


async def test_sigterm_answers_every_change_that_it_made_and_owes_nothing(rig):
    bot = await rig.launch()
    games = await asyncio.gather(*(rig.game() for _ in range(storms.GAMES)))
    async with storms.load(games, random.Random(2)):
        assert await rig.discord.until(lambda: all(len(game.sent) > 4 for game in games))
        assert await bot.stop(timeout=30) == 0

    tally = await audit(rig, *games)
    assert (tally["confirmed"] > 0, tally["announced late"]) == (True, 0)
    assert any("restarting, so nothing changed" in result.text for game in games for result in game.sent.values())
    assert await query(rig.url, "SELECT id FROM action WHERE unsent_in IS NOT NULL") == [[]]
    assert " ERROR " not in rig.log, rig.log


async def test_a_change_cut_off_before_its_receipt_is_announced_and_is_not_repeated_by_a_second_delivery(rig):
    discord, bot = rig.discord, await rig.launch()
    game = await rig.game()
    discord.fail("POST", "/interactions/*/callback", 500, times=100)
    spend, gift = await game.immunity(), await game.gift(-1)
    assert await discord.until(lambda: 500 in discord.statuses(spend) and 500 in discord.statuses(gift))
    await bot.stop(signal.SIGKILL)
    discord.recover()

    # The first try at the late receipts fails, so that the second deliveries get in ahead of them.
    discord.fail("POST", "/channels/*/messages", 503)
    await rig.launch()
    for again in (spend, gift):
        await discord.dispatch("INTERACTION_CREATE", again.payload, discord.guild["id"])
    await ticked_off(rig, spend)
    await ticked_off(rig, gift)

    assert await game.twists() == 2
    assert [len(game.announcements(result)) for result in (spend, gift)] == [1, 1]
