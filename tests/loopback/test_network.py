"""The loopback Discord's delay and rate limits."""

import sys
from collections import Counter

import aiohttp
import pytest

from tests.loopback import TOKEN, FakeDiscord, RateLimits

BUSY_BOT = """
import os, discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)

@tree.command(description="Answer, and then post once the answer's reply is back.")
async def post(interaction: discord.Interaction):
    await interaction.response.send_message("posting")
    await interaction.channel.send("posted")

client.setup_hook = tree.sync
client.run(os.environ["DISCORD_TOKEN"])
"""


def test_a_channel_takes_five_posts_and_edits_in_five_seconds_and_says_how_many_are_left() -> None:
    now = 100.0
    limits = RateLimits(lambda: now)
    sent = [("POST", "/channels/1/messages")] * 3 + [("PATCH", "/channels/1/messages/9")] * 2
    verdicts = [limits.admit(*request) for request in sent]
    assert [(one.headers["X-RateLimit-Remaining"], one.refusal) for one in verdicts] == [(n, None) for n in "43210"]

    now = 101.5
    refused = limits.admit("POST", "/channels/1/messages")
    assert refused.refusal == {"message": "You are being rate limited.", "retry_after": 3.5, "global": False}
    named = ("Retry-After", "X-RateLimit-Reset", "X-RateLimit-Reset-After", "X-RateLimit-Scope")
    assert [refused.headers[name] for name in named] == ["4", "105.000", "3.5", "user"]
    assert limits.admit("POST", "/channels/2/messages").refusal is None

    now = 105.0
    assert limits.admit("POST", "/channels/1/messages").headers["X-RateLimit-Remaining"] == "4"


@pytest.mark.parametrize("exempt", ["/interactions/1/token/callback", "/webhooks/1/token"])
def test_fifty_requests_a_second_get_through_and_answers_to_interactions_are_not_counted(exempt: str) -> None:
    now = 100.0
    limits = RateLimits(lambda: now)
    for channel_id in range(50):
        assert limits.admit("POST", exempt).refusal is None
        assert limits.admit("POST", f"/channels/{channel_id}/messages").refusal is None
    refused = limits.admit("GET", "/users/@me")
    assert refused.refusal == {"message": "You are being rate limited.", "retry_after": 1, "global": True}
    assert (refused.headers["X-RateLimit-Global"], refused.headers["X-RateLimit-Scope"]) == ("true", "global")
    assert limits.admit("POST", exempt).refusal is None

    now = 101.0
    assert limits.admit("GET", "/users/@me").refusal is None


async def test_a_request_past_a_limit_gets_a_429_and_changes_nothing() -> None:
    async with FakeDiscord() as discord, aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        discord.rate_limits = RateLimits(lambda: 0)
        replies = []
        for _ in range(6):
            url = f"{discord.url}/api/v10/channels/{discord.channel['id']}/messages"
            async with session.post(url, json={"content": "Hello"}) as reply:
                replies.append((reply.status, reply.headers["X-RateLimit-Remaining"]))
        assert replies == [*((200, left) for left in "43210"), (429, "0")]
        assert Counter(request["status"] for request in discord.requests) == {200: 5, 429: 1}
        assert (len(discord.history()), discord.problems) == (5, [])


async def test_an_event_a_request_and_a_reply_each_take_half_of_the_round_trip() -> None:
    async with FakeDiscord() as discord:
        await discord.launch([sys.executable, "-c", BUSY_BOT])
        discord.round_trip = 0.4
        result = await discord.slash("post", wait=False)
        assert await discord.until(lambda: len(discord.history()) == 2, 60)
        # These are only lower bounds, which hold on however slow a machine.
        answer, post = (request["handled_at"] for request in discord.requests[-2:])
        assert answer - result.sent_at >= 0.39
        assert post - answer >= 0.39
