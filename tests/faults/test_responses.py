"""Discord fails, and the change is committed all the same."""

import pytest

from tests.faults.audit import audit, ticked_off
from tests.faults.obstacles import stalled
from tests.faults.rig import balance, refused

CALLBACK = "/interactions/*/callback"
LATE = "its receipt may not have reached you"


@pytest.mark.parametrize(
    ("status", "code", "applied"),
    [(500, 0, False), (500, 0, True), (429, 0, False), (404, 10062, False), (400, 40060, False), (400, 40060, True)],
)
async def test_a_spend_is_made_and_announced_once_whatever_its_response_meets(shared, game, status, code, applied):
    discord = shared.discord
    discord.fail("POST", CALLBACK, status, code=code, applied=applied)
    spend = await game.immunity()
    assert await discord.until(lambda: game.announcements(spend))
    await ticked_off(shared, spend)

    assert discord.statuses(spend)[0] == status
    assert len(game.announcements(spend)) == 1
    assert "3/10" in game.announcements(spend)[0]
    assert await game.twists() == 3
    await audit(shared, game)


async def test_a_refusal_that_is_lost_never_goes_to_the_channel(shared, game):
    await shared.discord.answered(await game.immunity())
    public = game.public()
    shared.discord.fail("POST", CALLBACK, 404, code=10062)
    lost = await game.immunity()
    assert await shared.discord.until(lambda: f"interaction {lost.payload['id']} failed" in shared.log)
    assert await game.twists() == 3
    assert game.public() == public


async def test_a_receipt_that_fails_both_ways_comes_late_and_holds_up_no_other_channel(shared, game):
    discord, other = shared.discord, await shared.game()
    assert await discord.until(lambda: game.notices() and other.notices())
    discord.fail("POST", CALLBACK, 404, code=10062, times=2)
    # discord.py doesn't retry a 503 itself.
    discord.fail("POST", f"/channels/{game.channel['id']}/messages", 503, times=100)
    discord.fail("POST", f"/channels/{other.channel['id']}/messages", 503)
    first, second = await game.immunity(), await other.immunity()

    assert await discord.until(lambda: other.announcements(second))
    assert game.announcements(first) == []
    discord.recover()
    assert (await audit(shared, game, other)) == {"announced late": 2}
    assert [LATE in text for text in game.announcements(first) + other.announcements(second)] == [True, True]
    posts = [
        request["body"] for request in discord.requests if request["path"] == f"/channels/{game.channel['id']}/messages"
    ]
    assert (posts[-1]["nonce"], posts[-1]["enforce_nonce"]) == (first.payload["id"], True)


async def test_a_deferral_that_arrived_but_seemed_to_fail_is_still_completed(shared, game):
    discord = shared.discord
    discord.fail("POST", CALLBACK, 408, applied=True, times=2)
    with stalled(shared.url):
        spends = [await game.immunity(), await game.immunity()]
        assert await discord.until(lambda: all(spend.deferred for spend in spends))
    await discord.answered(*spends)

    assert (balance(spends[0]), len(game.announcements(spends[0]))) == (3, 1)
    assert (refused(spends[1]), spends[1].ephemeral, game.announcements(spends[1])) == (True, True, [])


async def test_a_deferred_receipt_goes_to_the_channel_if_the_deferral_cannot_be_filled_in(shared, game):
    shared.discord.fail("PATCH", "/webhooks/*", 408)
    with stalled(shared.url):
        spend = await game.immunity()
        assert await shared.discord.until(lambda: spend.deferred)
    await ticked_off(shared, spend)
    assert ["3/10" in text for text in game.announcements(spend)] == [True]


async def test_an_interaction_delivered_twice_acts_once(shared, game):
    discord = shared.discord
    gift = await game.gift(-1)
    await discord.dispatch("INTERACTION_CREATE", gift.payload, discord.guild["id"])
    await discord.answered(gift)
    await discord.dispatch("INTERACTION_CREATE", gift.payload, discord.guild["id"])

    assert balance(await discord.answered(await game.gift(-1))) == 6
    assert discord.statuses(gift) == [200]


async def test_commands_sent_while_the_gateway_is_down_act_once_when_it_resumes(shared, game):
    discord, syncs = shared.discord, shared.discord.sync_count
    assert await discord.until(lambda: list(shared.folder.glob("*.connected")))
    gifts = [await game.gift(-1) for _ in range(3)]
    await discord.drop_gateway()
    gifts += [await game.gift(-1) for _ in range(3)]
    await discord.answered(*gifts)

    assert await game.twists() == 2
    assert (discord.resume_count, len(discord.identifies), discord.sync_count) == (1, 1, syncs)
    for heartbeat in shared.folder.glob("*.connected"):
        heartbeat.unlink(missing_ok=True)
    assert await discord.until(lambda: list(shared.folder.glob("*.connected")))
    await audit(shared, game)


async def test_a_deferred_answer_that_discord_refuses_ends_in_a_message(shared, game):
    shared.discord.fail("PATCH", "/webhooks/*", 413, code=40005)
    with stalled(shared.url):
        secret = await game.send(
            "npc import", {"file": ("cast.txt", b"Name: Guard\nCapabilities: Biotech 2")}, user=shared.discord.admin
        )
        assert await shared.discord.until(lambda: secret.deferred)
    await shared.discord.answered(secret)
    assert "wouldn't take the answer" in secret.text
