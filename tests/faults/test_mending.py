"""Cards mend themselves after Discord has refused, lost or delayed something, and the table is told what it can do."""

from copy import deepcopy
from unittest.mock import patch

import pytest

from tests.faults.audit import at_rest
from tests.faults.rig import refused
from tests.loopback import READ_MESSAGE_HISTORY, SEND_MESSAGES, VIEW_CHANNEL, message_text, walk


def shows(message, twists):
    return lambda: f"**{twists}/10**" in message_text(message)


def refusals(discord, message):
    return sum(sent["status"] >= 400 for sent in discord.requests if sent["path"].endswith(message["id"]))


async def take_a_twist(game):
    await game.discord.answered(await game.gift(-1))


async def started(rig):
    """A game and its board, once that is pinned."""
    game = await rig.game()
    assert await rig.discord.until(lambda: game.boards()[0]["pinned"])
    return game, game.boards()[0]


async def test_a_private_thread_is_told_once_to_mention_the_bot_and_its_board_catches_up_when_it_does(quick):
    discord, game = quick.discord, await quick.game(in_session=False)
    aside = game.at(discord.add_private_thread("aside", game.channel, discord.admin, discord.user))
    await aside.gm("session start")
    (board,) = aside.boards()
    assert await discord.until(lambda: refusals(discord, board))
    for _ in range(3):
        await take_a_twist(aside)
    await at_rest(quick)
    (advice,) = aside.told_in_private("Twistkeeper")
    assert f"Mention <@{discord.bot_user['id']}> here" in advice
    assert shows(board, 8)()

    await discord.say(aside.channel, discord.bot_user)
    assert await discord.until(lambda: shows(board, 5)() and board["pinned"])


async def test_after_one_refused_edit_the_next_interaction_tries_again_and_nobody_is_warned(quick):
    discord, (game, board) = quick.discord, await started(quick)
    discord.fail("PATCH", f"*/{board['id']}", 403, code=50001)
    await take_a_twist(game)
    await at_rest(quick)
    assert (refusals(discord, board), shows(board, 8)()) == (1, True)
    await game.gm("log")
    assert await discord.until(shows(board, 7))
    assert game.told_in_private("Twistkeeper") == []


async def test_an_edit_that_arrived_but_seemed_to_fail_is_put_right_when_its_change_is_undone(quick):
    discord, (game, board) = quick.discord, await started(quick)
    await at_rest(quick)
    discord.fail("PATCH", f"*/{board['id']}", 503, applied=True)
    await discord.answered(await game.immunity())
    assert await discord.until(shows(board, 3))
    await game.ask("undo")
    assert await discord.until(shows(board, 8))


@pytest.mark.parametrize("permissions_show_it", [True, False])
async def test_edits_that_stay_refused_get_one_warning_that_names_the_permission(quick, permissions_show_it):
    discord, (game, board) = quick.discord, await started(quick)
    if permissions_show_it:
        discord.deny(game.channel, discord.bot_user, VIEW_CHANNEL)
    else:
        discord.fail("PATCH", f"*/{board['id']}", 403, code=50001, times=100)
    for tries in range(1, 5):
        await take_a_twist(game)
        assert await discord.until(lambda: permissions_show_it or refusals(discord, board) >= tries)  # noqa: B023
    await at_rest(quick)
    (warning,) = game.told_in_private("Twistkeeper")
    assert ("View Channel" in warning, "Pin" in warning) == (True, False)

    discord.deny(game.channel, discord.bot_user, 0)
    discord.recover()
    await game.twists()
    assert await discord.until(shows(board, 4))


async def test_a_press_that_lands_on_a_card_as_it_is_shrunk_leaves_it_a_link(quick):
    discord, game = quick.discord, await quick.game()
    scores = {
        "against": "Guard 3 2 4",
        "core-value": "Curiosity",
        "profession": "Researcher",
        "capability": "Cognitech",
    }
    old = (await game.ask("conflict", scores)).message
    still_on_screen, panel = deepcopy(old), await game.press(old, "More")
    await at_rest(quick)

    with patch.object(discord, "latency", 0.1):
        await discord.click(panel.message, label="Nudge", wait=False)
        assert await discord.until(lambda: any(sent["path"].endswith(old["id"]) for sent in discord.requests))
        escalation = await game.press(still_on_screen, "Escalate")
        assert escalation.callback_type == 7, "the answer put the whole card back"
        (new,) = [card for card in discord.history(game.channel) if "Resolve" in str(card) and card is not old]
        await game.fill(new, "Resolve", {}, discord.admin)
        await at_rest(quick)
    assert ("a newer card" in message_text(old), new["id"] in message_text(old)) == (True, True)
    assert "Resolve" not in [control.get("label") for control in walk(old["components"] + new["components"])]


async def test_a_board_catches_up_when_a_message_reopens_its_thread(quick):
    discord, game = quick.discord, await quick.game(in_session=False)
    aside = game.at(discord.add_thread("aside", game.channel))
    await aside.gm("session start")
    (board,) = aside.boards()
    await at_rest(quick)
    await discord.archive(aside.channel)
    await discord.answered(await game.immunity())
    await at_rest(quick)
    assert shows(board, 8)()
    await discord.say(aside.channel)
    assert await discord.until(shows(board, 3))


@pytest.mark.parametrize("failures", [0, 1])
async def test_a_deleted_board_is_posted_again_once_and_pinned(quick, failures):
    discord, (game, board) = quick.discord, await started(quick)
    assert await discord.until(game.notices)
    del discord.messages[board["id"]]
    discord.fail("POST", f"/channels/{game.channel['id']}/messages", 503, times=failures)
    await discord.answered(await game.immunity())
    assert await discord.until(lambda: refusals(discord, board))
    await game.ask("undo")
    await at_rest(quick)
    assert [(shows(new, 8)(), new["pinned"]) for new in game.boards()] == [(True, True)]


@pytest.mark.parametrize(
    ("denied", "cause"), [(0, "no room"), (READ_MESSAGE_HISTORY, "needs **Read Message History**")]
)
async def test_the_gm_is_told_once_why_the_board_is_not_pinned(quick, denied, cause):
    discord, game = quick.discord, await quick.game(in_session=False)
    discord.deny(game.channel, discord.bot_user, denied)
    with patch.object(discord, "most_pins", 250 if denied else 0):
        await game.gm("session start")
        assert await discord.until(lambda: game.told_in_private("isn't pinned"))
        for command in ("session end", "session start"):
            await game.gm(command)
        await at_rest(quick)
    assert [cause in warning for warning in game.told_in_private("isn't pinned")] == [True]
    assert [board["pinned"] for board in game.boards()] == [False]


async def test_a_file_that_takes_longer_than_the_deadline_to_upload_still_arrives(quick):
    discord, game = quick.discord, await quick.game()
    with patch.object(discord, "upload_seconds", 4):
        export, end = [await game.send(command, user=discord.admin) for command in ("game export", "session end")]
        await discord.answered(export, end)
        assert discord.too_late == set()

        def files(result):
            return [file for message in (result.message, *result.followups) for file in message["attachments"]]

        assert await discord.until(lambda: files(export) and files(end))
    assert (export.ephemeral, end.ephemeral) == (True, False)


async def test_the_same_pick_from_a_public_menu_opens_its_form_again(quick):
    discord, game = quick.discord, await quick.game()
    await game.ask("plot start", {"name": "Exodus"})
    plots = await game.ask("plot list")
    (menu,) = [control for control in walk(plots.message["components"]) if "options" in control]
    assert not plots.ephemeral
    for _ in range(2):
        assert await discord.until(lambda: discord.menu_is_reset(plots.message))
        picked = await game.press(plots.message, menu["placeholder"], discord.admin, [menu["options"][0]["value"]])
        assert picked.modal


async def test_nothing_is_posted_for_a_member_who_may_not_send_messages(quick):
    discord, (game, board) = quick.discord, await started(quick)
    opened_before = await game.press(board, "Complication")
    public = game.public()
    discord.deny(game.channel, discord.user, SEND_MESSAGES)
    answers = [
        await game.press(board, "Complication"),
        await discord.answered(
            await discord.submit(opened_before, {"level": ["minor"], "description": "My words"}, wait=False)
        ),
        await discord.answered(await game.immunity()),
    ]
    assert [(refused(one), one.ephemeral, "can't send" in one.text) for one in answers] == [(True, True, True)] * 3
    assert (await game.ask("status")).ephemeral
    assert (game.public(), await game.twists()) == (public, 8)
