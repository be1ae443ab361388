"""Each mistake gets one sentence, no traceback, no secret, and a non-zero exit."""

import asyncio
import os
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.table import TWISTKEEPER, Launch
from tests.loopback import TOKEN, BotProcess, FakeDiscord


async def last_words(bot: BotProcess) -> str:
    assert await bot.exited() == 1
    sentence, *more = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert not more, bot.log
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


def self_signed(path: Path) -> Path:
    """A file that holds a new key and its certificate."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "-"]
    path.write_bytes(subprocess.check_output(["openssl", "req", "-x509", "-subj", f"/CN={path.stem}", *key]))
    return path


async def test_a_missing_certificate_store_is_told_from_a_bad_certificate(discord: FakeDiscord, tmp_path: Path) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(self_signed(tmp_path / "server.pem"))
    no_store = {"SSL_CERT_FILE": str(tmp_path / "missing"), "SSL_CERT_DIR": str(tmp_path / "missing")}
    another_root = no_store | {"SSL_CERT_FILE": str(self_signed(tmp_path / "root.pem"))}
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=context) as server:
        discord.url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        bot = await discord.launch([TWISTKEEPER], cwd=tmp_path, env=no_store, wait=False)
        assert (await last_words(bot)).startswith("This Python has no root certificates")
        check = await discord.launch([TWISTKEEPER, "check"], cwd=tmp_path, env=another_root, wait=False)
        assert await check.exited() == 1
        assert "Discord's certificate can't be verified (self" in check.log


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("me:hush at home", "DATABASE_URL can't be read"),
        ("postgres://me:hush@/games?host={folder}", "can't be opened"),
        ("sqlite:///taken/games.db", "taken/games.db can't be opened"),
    ],
    ids=["unreadable", "no server", "a file for a folder"],
)
async def test_a_bad_database_is_refused_before_any_login(
    discord: FakeDiscord, launch: Launch, tmp_path: Path, url: str, cause: str
) -> None:
    (tmp_path / "taken").touch()
    assert cause in await last_words(await launch(env={"DATABASE_URL": url.format(folder=tmp_path)}, wait=False))
    assert discord.requests == []


async def test_an_unwritable_folder_gets_user_folder_and_remedy(discord: FakeDiscord, tmp_path: Path) -> None:
    (folder := tmp_path / "data").mkdir(mode=0o555)
    # Permissions stop root only once it has given up overriding them.
    argv = ["setpriv", "--bounding-set", "-dac_override", TWISTKEEPER] if os.getuid() == 0 else [TWISTKEEPER]
    start = [sys.executable, "-c", f"import os; os.execvp({argv[0]!r}, {argv!r})"]
    sentence = await last_words(await discord.launch(start, cwd=tmp_path, wait=False))
    assert f"user {os.getuid()} can't write to {folder}, so make that user the owner of {folder}" in sentence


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
