"""Each mistake gets one sentence, no traceback, no secret, and a non-zero exit."""

from pathlib import Path

import pytest

from tests.hosting.table import Launch
from tests.loopback import TOKEN, BotProcess, FakeDiscord


async def last_words(bot: BotProcess) -> str:
    assert await bot.exited() == 1
    (sentence,) = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert "hush" not in bot.log
    assert TOKEN not in bot.log
    return sentence


async def test_a_wrong_token_is_tried_once(discord: FakeDiscord, launch: Launch) -> None:
    bot = await launch(env={"DISCORD_TOKEN": "hush.hush.hush"}, wait=False)
    assert (await last_words(bot)).startswith("Discord refused DISCORD_TOKEN")
    assert [request["status"] for request in discord.requests] == [401]


async def test_no_network_is_named(discord: FakeDiscord, launch: Launch) -> None:
    await discord.go_offline()
    assert (await last_words(await launch(wait=False))).startswith("Discord can't be reached")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("me:hush at home", "DATABASE_URL can't be read"),
        ("postgres://me:hush@/games?host={folder}", "can't be opened"),
        # Permissions don't stop root, but a file in the folder's place does.
        ("sqlite:///taken/games.db", "taken/games.db can't be opened"),
    ],
    ids=["unreadable", "no server", "unwritable folder"],
)
async def test_a_bad_database_is_refused_before_any_login(
    discord: FakeDiscord, launch: Launch, tmp_path: Path, url: str, cause: str
) -> None:
    (tmp_path / "taken").touch()
    assert cause in await last_words(await launch(env={"DATABASE_URL": url.format(folder=tmp_path)}, wait=False))
    assert discord.requests == []


async def test_too_few_shards_are_named(discord: FakeDiscord, launch: Launch) -> None:
    discord.shards = 2
    assert "raise SHARD_COUNT" in await last_words(await launch(env={"SHARD_COUNT": "1"}, wait=False))
    assert len(discord.identifies) == 1


async def test_a_bot_that_is_running_out_of_logins_spreads_them_over_the_day(
    discord: FakeDiscord, launch: Launch
) -> None:
    discord.logins_left = 480
    bot = await launch(wait=False)
    assert await discord.until(lambda: "Only 480 of today's logins are left: waiting 180 s" in bot.log, 30), bot.log
    assert await bot.stop() == 0
    assert discord.identifies == []
