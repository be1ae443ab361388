"""SQLite stalls, fails to commit, or runs out of disk."""

import asyncio
import re
import resource
from pathlib import Path

import pytest

from tests.faults.audit import audit, query
from tests.faults.obstacles import failing_commits, stalled
from tests.faults.rig import balance, refused


def assert_apology(rig, result):
    assert (result.ephemeral, result.followups) == (True, [])
    reference = re.search(r"Sorry.*`(\w{8})`", result.text, re.DOTALL)[1]
    assert f"Fault {reference} in " in rig.log


async def test_after_a_long_stall_a_refusal_is_private_and_a_success_is_public(shared, game):
    discord, poor = shared.discord, await shared.game()
    await discord.answered(await poor.gift(-4))
    receipt = await discord.answered(await game.theme())
    with stalled(shared.url):
        refusal, success = await poor.immunity(), await game.immunity()
        press = await discord.click(receipt.message, label="Overrule", wait=False)
        assert await game.twists() == 8
        await asyncio.sleep(4)
    await discord.answered(refusal, success, press)

    # The loopback takes no first response after 3 seconds, so these were in time.
    assert [result.callback_type for result in (refusal, success, press)] == [5, 5, 6]
    assert (refused(refusal), refusal.ephemeral, refusal.followups) == (True, True, [])
    assert ["3/10" in text for text in game.announcements(success)] == [True]
    assert refused(press)
    assert not [text for text in game.public() + poor.public() if "🚫" in text]
    await audit(shared, game, poor)


async def test_a_failed_commit_gets_a_private_apology_and_no_receipt(shared, game):
    with failing_commits(shared.url):
        spend = await shared.discord.answered(await game.immunity())
    assert_apology(shared, spend)
    assert await game.twists() == 8

    assert balance(await shared.discord.answered(await game.immunity())) == 3
    assert await audit(shared, game) == {"confirmed": 1, "not applied": 1}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
async def test_on_a_full_disk_changes_fail_whole_and_play_resumes_once_there_is_room(shared, game):
    discord, pid = shared.discord, shared.bots[0].process.pid
    unlimited = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    # Room for part of a commit. The log, a file too, is far smaller.
    room = Path(shared.folder, "twistkeeper.db-wal").stat().st_size + 6_000
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, unlimited[1]))
    try:
        for _ in range(2):
            assert_apology(shared, await discord.answered(await game.immunity()))
        assert await game.twists() == 8
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)

    assert balance(await discord.answered(await game.immunity())) == 3
    assert await audit(shared, game) == {"confirmed": 1, "not applied": 2}
    assert await query(shared.url, "PRAGMA integrity_check") == [[("ok",)]]


async def test_a_busy_game_holds_one_place_in_the_queue(shared, game):
    quiet = await shared.game()
    with stalled(shared.url):
        flood = [await game.scene() for _ in range(30)]
        last = await quiet.scene()
        await quiet.twists()
    await shared.discord.answered(last, *flood)

    [rows] = await query(shared.url, "SELECT interaction_id FROM action ORDER BY rowid DESC LIMIT 31")
    assert [str(asked) for (asked,) in reversed(rows)] == [
        result.payload["id"] for result in (flood[0], last, *flood[1:])
    ]
