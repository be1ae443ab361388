"""Live cards on the real process, against Discord's limits and faults."""

import asyncio
import signal
from unittest.mock import patch

import pytest

from tests.faults.audit import at_rest
from tests.faults.rig import refused, rigged
from tests.loopback import ADMINISTRATOR, message_text
from tests.support.sheets import sheet

TWO_HOURS = 7_200_000 << 22


@pytest.fixture(scope="module")
async def rig(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    async with rigged(f"sqlite:///{folder}/twistkeeper.db", folder) as rig:
        rig.discord.give_role(rig.discord.bot_user, rig.discord.add_role("Bots", ADMINISTRATOR))
        await rig.launch()
        yield rig
        assert " ERROR " not in rig.log, rig.log


def edits(discord, message):
    return [sent for sent in discord.requests if sent["method"] == "PATCH" and sent["path"].endswith(message["id"])]


async def change(game, amount):
    await game.discord.answered(await game.gift(amount))


async def test_twenty_changes_reach_an_old_board_in_a_handful_of_edits_and_none_is_refused(rig):
    discord, new_id = rig.discord, rig.discord._id
    with patch.object(discord, "_id", lambda: str(int(new_id()) - TWO_HOURS)):
        game = await rig.game()
    board, began = game.boards()[0], asyncio.get_running_loop().time()
    for amount in [-1, -1, 1, -1, 1] * 4:
        await change(game, amount)
        await asyncio.sleep(0.5)
    seconds = asyncio.get_running_loop().time() - began
    assert await discord.until(lambda: "4/10" in message_text(board))
    await at_rest(rig)
    assert "4/10" in message_text(board)
    assert 2 <= len(edits(discord, board)) <= seconds / 2 + 2
    assert {sent["status"] for sent in edits(discord, board)} == {200}


async def test_a_kill_between_commit_and_edit_heals_at_the_restart(rig):
    discord, game = rig.discord, await rig.game()
    board, spend = game.boards()[0], await discord.answered(await game.immunity())
    assert await discord.until(lambda: "3/10" in message_text(board) and board["pinned"])
    await at_rest(rig)
    discord.fail("PATCH", "/channels/*", 503, times=100)
    await game.ask("undo")
    await rig.bots[-1].stop(signal.SIGKILL)
    assert ("3/10" in message_text(board), "(undone)" in spend.text) == (True, False)
    discord.recover()
    await rig.launch()
    assert await discord.until(lambda: "8/10" in message_text(board) and "(undone)" in spend.text)
    await game.gm("session end")
    assert await discord.until(lambda: "is over" in message_text(board) and not board["pinned"])


@pytest.mark.parametrize("fault", ["deleted", "archived", "forbidden"])
async def test_a_card_that_cannot_be_edited_costs_one_failed_request(rig, fault):
    discord, game = rig.discord, await rig.game()
    thread = discord.add_thread("aside", game.channel)
    copy = (await discord.answered(await discord.slash("status", channel=thread, wait=False))).message
    await at_rest(rig)
    if fault == "deleted":
        del discord.messages[copy["id"]]
    elif fault == "archived":
        thread["thread_metadata"]["archived"] = True
    else:
        discord.fail("PATCH", f"/channels/{thread['id']}/*", 403, code=50001, times=100)
    for left in (7, 6):
        await change(game, -1)
        assert await discord.until(lambda left=left: f"{left}/10" in message_text(game.boards()[0]))
    await at_rest(rig)
    assert [sent["status"] >= 400 for sent in edits(discord, copy)] == [True]
    discord.recover()
    discord.problems.clear()
    if fault == "archived":
        thread["thread_metadata"]["archived"] = False
        await discord.slash("twists", channel=thread, wait=False)
        assert await discord.until(lambda: "6/10" in message_text(copy)), "it catches up once the thread wakes"


async def test_six_presses_at_once_each_get_their_form_though_requests_are_slow(rig):
    discord, game = rig.discord, await rig.game()
    users = [discord.add_user(f"player{number}") for number in range(6)]
    for user, name in zip(users, ("Bo", "Cy", "Di", "Ed", "Fay", "Gus"), strict=True):
        await game.ask("character import", {"file": ("sheet.txt", sheet(name).encode())}, user=user)
    card = await game.gm("conflict", {"against": "party", "character": "Mob 2 1 2"})
    with patch.object(discord, "latency", 0.5):
        presses = [await discord.click(card.message, label="Approach", user=user, wait=False) for user in users]
        await discord.answered(*presses)
    assert [(bool(press.modal), refused(press)) for press in presses] == [(True, False)] * 6
