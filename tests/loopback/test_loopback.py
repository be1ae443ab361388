"""The loopback Discord's own guarantees, on a bot of a few lines."""

import asyncio
import sys

import pytest

from tests.loopback import ApiError, DriverError, FakeDiscord, spec_from_env
from tests.loopback.protocol import COMPONENTS_V2
from tests.loopback.schema import validate

ECHO_BOT = """
import os, discord

shard = int(os.environ["SHARD_IDS"])
client = discord.Client(intents=discord.Intents(guilds=True), shard_id=shard, shard_count=2)
tree = discord.app_commands.CommandTree(client)

@tree.command(description="Say which shard this is.")
async def where(interaction: discord.Interaction):
    await interaction.response.send_message(f"shard {shard}")

client.setup_hook = tree.sync
client.run(os.environ["DISCORD_TOKEN"])
"""


async def test_each_guild_is_answered_by_the_process_that_runs_its_shard() -> None:
    async with FakeDiscord(spec=spec_from_env(), shards=2) as discord:
        far = discord.add_channel("far", discord.add_guild("Far", shard=1))
        await asyncio.gather(*(discord.launch([sys.executable, "-c", ECHO_BOT], shard_ids=[n]) for n in (0, 1)))
        assert (await discord.slash("where")).text == "shard 0"
        result = await discord.slash("where", channel=far, wait=False)
        assert await result.wait_for_ack()
        assert result.text == "shard 1"
        assert discord.problems == []


async def test_nothing_starts_on_an_interpreter_that_would_skip_the_redirect() -> None:
    async with FakeDiscord() as discord:
        with pytest.raises(DriverError, match="redirect does not apply"):
            await discord.launch([sys.executable, "-I", "-c", "pass"])


async def test_a_launched_process_may_look_up_no_other_host() -> None:
    # Only the audit event is raised, so nothing is looked up even if the guard is broken.
    lookup = "import sys; sys.audit('socket.getaddrinfo', 'elsewhere.invalid', 443, 0, 0, 0)"
    async with FakeDiscord() as discord:
        bot = await discord.launch([sys.executable, "-c", lookup], wait=False)
        assert await bot.exited() == 1
        assert "refusing to reach 'elsewhere.invalid'" in bot.log


def test_a_mention_notifies_once_shows_only_content_and_is_lost_in_an_edit_that_does_not_allow_it() -> None:
    discord = FakeDiscord()
    alice, thread = discord.user, discord.add_private_thread("aside", discord.channel, discord.bot_user)
    posts, mention = f"/channels/{thread['id']}/messages", f"<@{alice['id']}>"
    discord._route("POST", posts, {"content": mention, "allowed_mentions": {"parse": []}}, [])
    assert not discord.is_in(thread, alice)
    discord._route("POST", posts, {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": mention}]}, [])
    assert discord.is_in(thread, alice)

    notice = discord._route("POST", posts, {"content": f"{mention}, your turn"}, [])
    for allowed, mentioned in (([], []), ([alice["id"]], [alice])):
        edit = {"content": f"{mention}, still", "allowed_mentions": {"users": allowed}}
        assert discord._route("PATCH", f"{posts}/{notice['id']}", edit, [])["mentions"] == mentioned
    assert discord.phone(alice, thread) == ["", "@alice, your turn"]


@pytest.mark.skipif(not spec_from_env(), reason="needs Discord's schema, in DISCORD_OPENAPI")
def test_a_payload_past_a_limit_is_refused_with_the_place_and_the_limit() -> None:
    def message(length: int) -> object:
        return {"components": [{"type": 17, "components": [{"type": 10, "content": "x" * length}]}]}

    spec = spec_from_env()
    assert spec
    validate(spec, "MessageCreateRequest", message(4_000))
    with pytest.raises(ApiError, match=r"content.*longer than 4000"):
        validate(spec, "MessageCreateRequest", message(4_001))
